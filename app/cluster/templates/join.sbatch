#!/bin/sh
#SBATCH --job-name=weft-join
#SBATCH --cpus-per-task={{.Cores}}
#SBATCH --mem={{.Join.SlurmMemory}}
#SBATCH --time={{.Join.SlurmTime}}
#SBATCH --output=logs/join.txt
set -eu
. ./settings.sh
exec "$weft" run project.weft --data "$data" --panels "$panels" --workers "$SLURM_CPUS_PER_TASK" \
	--store store --out results --overwrite --format png,svg,html,xlsx
