//! Runs `examples/slurm` on a real Slurm, and requires the result of one machine.
//!
//! The daemons check no credentials, so they run in a network namespace that nothing else can reach. They also run in a
//! process namespace, which ends them all when the test ends.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::cargo::{build_program, output, root, run};
use crate::error::{Error, Result};
use crate::{packages, wasm};

const PACKAGES: &[&str] = &[
    "hostname",
    "iproute2",
    "slurm-client",
    "slurmctld",
    "slurmd",
];
const NAMESPACES: [&str; 6] = [
    "--net",
    "--uts",
    "--pid",
    "--fork",
    "--kill-child",
    "--mount-proc",
];
/// The hidden argument with which this program runs again inside the namespaces.
const INSIDE: &str = "--inside";

const TOURNAMENT: &str =
    "--robots basic,./simple.wasm,basic --seats 2 --random-options --games 120 --seed 5";
const SHARDS: &str = "3";
const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) fn test(arguments: &[OsString]) -> Result {
    match arguments {
        [] => outside(),
        // Only the first process of a new namespace has this id.
        [flag, cli, folder] if flag == INSIDE && std::process::id() == 1 => {
            inside(cli.as_ref(), folder.as_ref())
        }
        _ => Err(Error::SlurmArguments),
    }
}

fn outside() -> Result {
    if !cfg!(target_os = "linux") || output(Command::new("id").arg("-u"))?.trim() != "0" {
        println!("Skipped the Slurm test: it needs root on Linux.");
        return Ok(());
    }
    if let Err(error) = run(Command::new("unshare").args(NAMESPACES).arg("true")) {
        if std::env::var_os("CI").is_some() {
            return Err(Error::NoNamespaces(Box::new(error)));
        }
        println!("Skipped the Slurm test: this system does not let it make namespaces.");
        return Ok(());
    }
    packages::ensure(PACKAGES)?;
    let cli = build_program("grab-cli")?;
    // Slurm's sockets go here, and a socket's path must be short.
    let folder = PathBuf::from(
        output(Command::new("mktemp").args(["-d", "-t", "grab-slurm.XXXXXX"]))?.trim_end(),
    );
    wasm::ensure(wasm::ROBOTS)?;
    let simple = root().join("robots/simple-robot");
    wasm::pack(&cli, &simple, &folder.join("simple.wasm"))?;
    let mut again = Command::new("unshare");
    again
        .args(NAMESPACES)
        .arg(std::env::current_exe()?)
        .args(["slurm", INSIDE])
        .arg(cli)
        .arg(&folder);
    if run(&mut again).is_err() {
        return Err(Error::SlurmFailed { logs: folder });
    }
    Ok(fs::remove_dir_all(folder)?)
}

fn inside(cli: &Path, folder: &Path) -> Result {
    let in_cluster = |program: &Path| {
        let mut command = Command::new(program);
        command
            .current_dir(folder)
            .env("SLURM_CONF", folder.join("slurm.conf"))
            .stdin(Stdio::null());
        command
            .env("GRAB_HOME", folder.join("home"))
            .env("GRAB_CLI", cli);
        command
    };
    let slurm = |program: &str| in_cluster(program.as_ref());

    run(Command::new("hostname").arg("localhost"))?;
    run(Command::new("ip").args(["link", "set", "lo", "up"]))?;
    // Slurm's name look-ups find nothing on a machine whose only address is 127.0.0.1.
    run(Command::new("ip").args(["addr", "add", "127.0.0.2/8", "dev", "lo"]))?;
    fs::write(
        folder.join("slurm.conf"),
        configuration(&folder.display().to_string()),
    )?;
    for daemon in ["slurmctld", "slurmd"] {
        let log = fs::File::create(folder.join(daemon).with_extension("log"))?;
        slurm(daemon)
            .arg("-D")
            .stdout(log.try_clone()?)
            .stderr(log)
            .spawn()?;
    }
    wait_until(
        "the node is idle",
        slurm("sinfo").args(["--noheader", "--format=%t"]),
        "idle",
    )?;

    let results = "results 100%";
    run(in_cluster(&root().join("examples/slurm/submit.sh"))
        .args([results, SHARDS])
        .args(TOURNAMENT.split(' ')))?;
    wait_until("the jobs are done", slurm("squeue").arg("--noheader"), "")?;

    let merged = fs::read_to_string(folder.join(results).join("report.json"))?;
    let merged = without_times(&merged)?;
    let alone = output(
        in_cluster(cli)
            .args(["tournament", "--json"])
            .args(TOURNAMENT.split(' ')),
    )?;
    let alone = without_times(&alone)?;
    if merged != alone {
        return Err(Error::ClusterDiffers { merged, alone });
    }
    if !fs::read_to_string(folder.join(results).join("report.html"))?.contains("Basic Robot") {
        return Err(Error::PageWithoutStandings);
    }
    println!(
        "{SHARDS} shards on Slurm gave the result of one machine, over {} games.",
        merged["games"]
    );
    Ok(())
}

fn configuration(folder: &str) -> String {
    format!(
        "\
ClusterName=grab
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
"
    )
}

/// Waits until a command succeeds and prints just this.
fn wait_until(what: &'static str, command: &mut Command, printed: &str) -> Result {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        let answer = command.output()?;
        if answer.status.success() && answer.stdout.trim_ascii() == printed.as_bytes() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(500));
    }
    Err(Error::GaveUp(what))
}

fn without_times(report: &str) -> Result<Value> {
    let mut report: Value = serde_json::from_str(report)?;
    for robot in report["robots"]
        .as_array_mut()
        .ok_or(Error::ReportWithoutRobots)?
    {
        robot["seconds_per_move"] = Value::Null;
    }
    Ok(report)
}
