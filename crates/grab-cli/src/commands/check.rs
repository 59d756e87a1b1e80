//! `grab-cli check`

use std::path::PathBuf;

use grab_game::text::fold;
use grab_host::args::RobotArgs;
use grab_host::{
    Catalog, Entrant, Error, Home, Hosted, Result, Runner, Separate, files, with_game,
};
use grab_robot_api::testing::check_brain;

use crate::{build_robot, output};

/// Try a robot in small, large and odd set-ups, and say what is wrong with it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  grab-cli check turtle\n  grab-cli check target/release/libturtle.so"
)]
pub(crate) struct Args {
    /// A crate's folder, a library, a manifest, or the name of an installed robot
    path: PathBuf,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let runner = args.loading.runner()?;
    let installed = args
        .path
        .to_str()
        .filter(|_| !args.path.exists())
        .map(|name| {
            let catalog = Catalog::scan(&args.loading.folders()?, &runner);
            Ok::<_, Error>(
                grab_host::GameKind::ALL
                    .into_iter()
                    .find_map(|game| catalog.find(game, name).ok())
                    .cloned(),
            )
        });
    let robots = match installed.transpose()?.flatten() {
        Some(robot) => vec![robot],
        None => Catalog::robots_at(&build_robot::if_needed(&args.path)?, &runner)?,
    };
    let mut failed = Vec::new();
    for robot in robots {
        let entrant = Entrant::new(robot.clone(), [])?;
        if !with_game!(robot.game, G => check::<G>(&entrant, &runner))? {
            failed.push(robot.name.clone());
        }
    }
    if failed.is_empty() {
        Ok(())
    } else {
        Err(Error::new(format!(
            "{} failed the check",
            failed.join(", ")
        )))
    }
}

fn check<G: Hosted>(entrant: &Entrant, runner: &Runner) -> Result<bool> {
    let seat = entrant.seat();
    output::progress(format_args!("Checking {}", seat.name));
    let report = check_brain::<G, _>(&seat, runner.limits.move_time, || {
        Separate::new(entrant.clone(), runner)
    });
    output::line(format_args!(
        "Robot:        {} ({})\n{report}",
        seat.name,
        G::TITLE
    ))?;
    if let Some(finding) = report.findings.first() {
        let path = Home::find()?
            .path()
            .join("checks")
            .join(fold(&seat.name) + ".ron");
        files::write_record(&path, &finding.record)?;
        output::line(format_args!(
            "The game up to the first fault is in {}. Open it in `grab`, or step through it with `testing::Rerun`.",
            path.display()
        ))?;
    }
    Ok(report.is_ok())
}
