#!/usr/bin/env bash
#SBATCH --job-name=grab-shard
#SBATCH --requeue
# One shard of a tournament; submit.sh starts it. A job that is requeued goes on from its log.
set -euo pipefail
cli=$1 folder=$2 shards=$3
shift 3
exec "$cli" tournament "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --out "$folder/shard-$SLURM_ARRAY_TASK_ID.jsonl"
