#!/usr/bin/env bash
#SBATCH --job-name=grab-merge
# Merges the shards' logs; submit.sh starts it.
set -euo pipefail
cli=$1 folder=$2
"$cli" report "$folder"/shard-*.jsonl --html "$folder/report.html" > "$folder/report.txt"
"$cli" report "$folder"/shard-*.jsonl --json > "$folder/report.json"
