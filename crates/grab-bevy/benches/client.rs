//! The client's figures of `docs/performance.md`, taken from the real `grab` under Xvfb: `cargo bench -p grab-bevy`.
//!
//! A frame's work is the time from its start up to its rendering, as the client itself reports it. Describing the
//! frame for this benchmark is part of that.

#![allow(
    unreachable_pub,
    dead_code,
    reason = "the window tests' harness is shared"
)]

#[cfg(target_os = "linux")]
#[path = "../tests/window/harness.rs"]
mod harness;

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark needs Xvfb and /proc, so it runs only on Linux.");
}

#[cfg(target_os = "linux")]
fn main() {
    for countries in ["140", "10000"] {
        linux::measure(countries);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use crate::harness::{Client, Home, Screen};

    const IDLE: Duration = Duration::from_secs(10);
    /// Longer than it takes to show a round.
    const ANIMATED_ROUND: Duration = Duration::from_secs(2);
    const TICKS_A_SECOND: f64 = 100.0;
    const SAMPLES: u16 = 15;
    /// Points to a map unit at which countries have their numbers.
    const NUMBERED_SCALE: f32 = 0.1;

    pub fn measure(countries: &str) {
        let home = Home::with_settings("window: (1280, 720), reduced_motion: true");
        let mut client = Client::start(&home, &["--seed", "7", "--countries", countries]);
        let sweep = |client: &mut Client| {
            median(
                (0..SAMPLES)
                    .map(|step| work(&client.point_at([100.0 + 50.0 * f32::from(step), 300.0]))),
            )
        };
        let whole = sweep(&mut client);
        let answers = Vec::from_iter((0..SAMPLES).map(|_| answer(&mut client)));
        while client.screen().fact("scale").parse::<f32>().unwrap() < NUMBERED_SCALE {
            client.key("plus");
        }
        let numbered = sweep(&mut client);
        let memory = megabytes(&client);
        let idle = idle_share(&client);
        let frames = median(answers.iter().map(|it| it.0));
        let answer = median(answers.iter().map(|it| it.1));
        println!("{countries} countries (times are medians of {SAMPLES})");
        println!(
            "  work for a frame while pointing: {whole:.2} ms; zoomed until numbers show: {numbered:.2} ms"
        );
        println!(
            "  a move until three Basic Robots have answered: {frames} frames, {answer:.1} ms besides rendering"
        );
        println!("  peak resident memory, the software renderer's included: {memory:.0} MB");
        println!("  idle: {idle:.2} % of a core");
        drop(client);
        measure_animations(countries);
    }

    /// The same game with its moves shown one after another.
    fn measure_animations(countries: &str) {
        let home = Home::with_settings("window: (1280, 720)");
        let mut client = Client::start(&home, &["--seed", "7", "--countries", countries]);
        let mut first_frames = Vec::new();
        let mut all_frames = Vec::new();
        for _ in 0..SAMPLES {
            let before = client.screen().frame;
            client.key("space");
            std::thread::sleep(ANIMATED_ROUND);
            let after = client.screen();
            let frames = times(&after).take((after.frame - before) as usize);
            let frames = Vec::from_iter(frames);
            first_frames.extend(frames.last().map(|[clock, _]| clock));
            all_frames.extend(
                frames
                    .iter()
                    .map(|[clock, processor]| clock.min(*processor)),
            );
        }
        let answer = median(first_frames.into_iter());
        let work = median(all_frames.into_iter());
        println!(
            "  with animations: the move's own frame {answer:.1} ms, work for a frame of the round {work:.2} ms"
        );
        println!(
            "  with animations: {:.0} MB, and then idle: {:.2} % of a core",
            megabytes(&client),
            idle_share(&client)
        );
    }

    /// The milliseconds that the latest frames took by the clock and in processor time, the newest first.
    fn times(screen: &Screen) -> impl Iterator<Item = [f64; 2]> {
        let pairs = screen
            .fact("work")
            .split(' ')
            .filter_map(|pair| pair.split_once('/'));
        pairs.map(|(clock, processor)| {
            [clock, processor].map(|it| it.parse::<f64>().unwrap() / 1000.0)
        })
    }

    /// The clock also counts other programs, and processor time the renderer's threads, so the less of the two is it.
    fn work(screen: &Screen) -> f64 {
        times(screen)
            .next()
            .map(|[clock, processor]| clock.min(processor))
            .unwrap()
    }

    /// Passes, and returns the number of frames until it is the player's turn again, and their time by the clock.
    fn answer(client: &mut Client) -> (f64, f64) {
        let before = client.screen();
        client.key("space");
        let after = client.wait_fact("events", before.number("events") + 4);
        let frames = after.frame - before.frame;
        (
            frames as f64,
            times(&after)
                .take(frames as usize)
                .map(|[clock, _]| clock)
                .sum(),
        )
    }

    fn median(values: impl Iterator<Item = f64>) -> f64 {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    }

    fn proc_file(client: &Client, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", client.id())).unwrap()
    }

    fn megabytes(client: &Client) -> f64 {
        let status = proc_file(client, "status");
        let line = status
            .lines()
            .find(|line| line.starts_with("VmHWM:"))
            .unwrap();
        line.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            * 1024.0
            / 1e6
    }

    /// The share of a core, in per cent, that a window takes once it has drawn its last frame.
    fn idle_share(client: &Client) -> f64 {
        let ticks = || {
            proc_file(client, "stat")
                .split(' ')
                .skip(13)
                .take(2)
                .map(|it| it.parse::<f64>().unwrap())
                .sum::<f64>()
        };
        std::thread::sleep(IDLE);
        let before = ticks();
        std::thread::sleep(IDLE);
        100.0 * (ticks() - before) / TICKS_A_SECOND / IDLE.as_secs_f64()
    }
}
