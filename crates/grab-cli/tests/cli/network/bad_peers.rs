//! A real host's game goes on when connections break and strangers misbehave.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread;

use grab_game::Rng;
use grab_net::limits::STRANGERS;

use super::participants::{GAME, Person, Running};
use crate::support::{WorkDir, assert_says, wait_until};

const GREETING: &[u8] = b"GRABNET\n\0\x02\0\x02";
/// The most that the host may grow, in KiB. It is sent a hundred times as much.
const GROWTH: u64 = 4 << 10;

/// Sends a start and then the same bytes again and again, until the host closes the connection.
fn is_cut_off(host: SocketAddr, start: &[u8], endless: &[u8]) -> bool {
    let mut stream = TcpStream::connect(host).unwrap();
    let mut pieces =
        std::iter::once(start).chain(std::iter::repeat_n(endless, (GROWTH as usize * 100) >> 6));
    pieces.any(|piece| stream.write_all(piece).is_err())
}

fn is_open(mut stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    stream
        .read(&mut [0])
        .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}

#[test]
fn garbage_oversized_frames_trickles_wrong_codes_and_idlers_cost_the_host_little() {
    let dir = WorkDir::new();
    let (mut host, address) = Running::host(&dir, &format!("{GAME} --robots remote,remote,basic"));
    let mut guest = Running::join(&dir, address, "--robot basic");
    guest.wait_for("Joined the game");
    let mut person = Person::join(&dir, address);
    person.play_until_round(2);
    let before = host.memory();

    let mut rng = Rng::new(1);
    let garbage = Vec::from_iter((0..64 << 10).map(|_| rng.bits() as u8));
    for start in [
        &[][..],
        GREETING,
        &[GREETING, &[0xff, 0xff]].concat(),
        &[GREETING, &[0, 48]].concat(),
    ] {
        assert!(is_cut_off(address, start, &garbage));
    }
    assert_says(
        &dir.error(&format!(
            "join {address} --robot basic --code barley --wait 120"
        )),
        &["code is wrong"],
    );
    host.wait_for("Turned away a guest from 127.0.0.1");

    let idlers = Vec::from_iter((0..200).map(|_| TcpStream::connect(address).unwrap()));
    wait_until("most idlers are dropped", || {
        idlers.iter().filter(|it| is_open(it)).count() <= STRANGERS
    });
    let mut trickler = TcpStream::connect(address).unwrap();
    for (round, byte) in (3..6).zip(GREETING) {
        let _ = trickler.write(&[*byte]);
        person.play_until_round(round);
    }
    // The idlers that are left do not keep a guest from coming back.
    drop(guest);
    let mut guest = Running::join(&dir, address, "--robot basic");
    guest.wait_for("plays seat 0");
    assert!(
        host.memory() <= before.map(|before| before + GROWTH),
        "from {before:?} to {:?} KiB",
        host.memory()
    );

    person.finish();
    assert_eq!(host.result(), guest.result());
}

/// Passes on at most `limit` bytes, and then cuts the line in both directions.
fn relay(from: &TcpStream, to: &TcpStream, limit: u64) {
    let _ = io::copy(&mut from.take(limit), &mut &*to);
    for stream in [from, to] {
        let _ = stream.shutdown(Shutdown::Both);
    }
}

#[test]
fn a_line_that_keeps_being_cut_in_mid_message_changes_nothing() {
    // The bytes toward the host and toward the guest after which each connection is cut, from the greeting on.
    const WHOLE: u64 = u64::MAX;
    const CUTS: [(u64, u64); 9] = [
        (5, WHOLE),
        (WHOLE, 40),
        (90, WHOLE),
        (WHOLE, 300),
        (260, WHOLE),
        (301, WHOLE),
        (WHOLE, 9001),
        (333, WHOLE),
        (WHOLE, WHOLE),
    ];
    let dir = WorkDir::new();
    let (host, address) = Running::host(
        &dir,
        &format!("{GAME} --robots remote,basic --save host.ron"),
    );
    let line = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = Running::join(
        &dir,
        line.local_addr().unwrap(),
        "--robot basic --save guest.ron",
    );
    let cutter = thread::spawn(move || {
        for (up, down) in CUTS {
            let guest = line.accept().unwrap().0;
            let host = TcpStream::connect(address).unwrap();
            guest.set_nodelay(true).unwrap();
            host.set_nodelay(true).unwrap();
            thread::scope(|scope| {
                scope.spawn(|| relay(&guest, &host, up));
                relay(&host, &guest, down);
            });
        }
    });
    guest.wait_for("Connected again");
    let alone = dir
        .run(&format!(
            "play {GAME} --robots basic,basic --json --save alone.ron"
        ))
        .json();
    assert_eq!(guest.result(), alone);
    assert_eq!(host.result(), alone);
    assert!(
        dir.read("host.ron") == dir.read("alone.ron")
            && dir.read("guest.ron") == dir.read("alone.ron")
    );
    wait_until("every cut has been made", || cutter.is_finished());
}
