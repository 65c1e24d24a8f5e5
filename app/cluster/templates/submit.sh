#!/bin/sh
# Submits the parts, and the job that joins them. It is safe to run this again: finished work is kept.
set -eu
cd "$(dirname "$0")"
# shellcheck source=/dev/null
. ./settings.sh
fail() { echo "$1" >&2 && exit 1; }

command -v sbatch >/dev/null || fail "This computer has no Slurm. Run this on the cluster."
[ ! -f "$weft" ] || [ -x "$weft" ] || chmod +x "$weft"
"$weft" version 2>/dev/null | grep -qF 'Weft {{.Version}} ' ||
	fail "Weft {{.Version}} was not found as $weft. Copy it there, or correct its path in settings.sh."

mkdir -p logs
# shellcheck disable=SC2086 # one word for each option
parts=$(sbatch --parsable $options part.sbatch)
parts=${parts%%;*}
# shellcheck disable=SC2086
join=$(sbatch --parsable $options --dependency="afterany:$parts" join.sbatch)
echo "Submitted the parts as job $parts, and their join as job ${join%%;*}."
echo "The command squeue --me shows them. The results will be in $PWD/results."
