#!/bin/sh
#SBATCH --job-name=weft-part
#SBATCH --array=1-{{.Parts}}
#SBATCH --cpus-per-task={{.Cores}}
#SBATCH --mem={{.Part.SlurmMemory}}
#SBATCH --time={{.Part.SlurmTime}}
#SBATCH --output=logs/part-%a.txt
set -eu
. ./settings.sh
exec "$weft" run project.weft --data "$data" --panels "$panels" --workers "$SLURM_CPUS_PER_TASK" \
	--store store --part "$SLURM_ARRAY_TASK_ID/{{.Parts}}"
