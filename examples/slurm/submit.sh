#!/usr/bin/env bash
# Plays a tournament on a Slurm cluster: a job array of shards, then one job that merges their logs.
#
#   submit.sh FOLDER SHARDS --robots A,B,.. --games N --seed N [more flags of `grab-cli tournament`]
#
# Every node must see FOLDER, the robots and grab-cli under the same paths. The report ends up in FOLDER as report.txt,
# report.json and report.html. If jobs were cancelled or ran out of time, run the same command again: each shard goes on
# where it stopped.
#
# GRAB_CLI names the program, unless it is on the PATH. CPUS is the number of cores for each shard (default 1). Slurm's
# own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, choose the rest.
set -euo pipefail

if [[ $# -lt 3 || ! $2 =~ ^[1-9][0-9]*$ || " $* " != *' --seed'[\ =]* ]]; then
  echo "usage: $0 FOLDER SHARDS --robots A,B,.. --games N --seed N [FLAGS]" >&2
  exit 2
fi
if ! cli=$(command -v "${GRAB_CLI:-grab-cli}"); then
  echo "error: cannot find ${GRAB_CLI:-grab-cli}; put it on the PATH, or set GRAB_CLI to its path" >&2
  exit 1
fi
mkdir -p -- "$1"
folder=$(realpath -- "$1") shards=$2 here=$(dirname -- "$(realpath -- "$0")")
shift 2

# In the name of a job's output, % starts a placeholder.
pattern=${folder//%/%%}
array=$(sbatch --parsable --array="0-$((shards - 1))" --cpus-per-task="${CPUS:-1}" --output="$pattern/shard-%a.out" \
  "$here/shard.sbatch" "$cli" "$folder" "$shards" "$@")
# The merge also runs after a failed shard, and names the games that are missing.
merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="$pattern/merge.out" \
  "$here/merge.sbatch" "$cli" "$folder")
echo "Job ${array%%;*} plays $shards shards, and job ${merge%%;*} then writes $folder/report.html"
