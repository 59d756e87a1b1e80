//! Which of this machine's addresses a host shows. It reads the machine's own tables, and sends nothing.

use std::net::{IpAddr, SocketAddr};

use route_manager::{Route, RouteManager};

/// One address of this machine.
struct Candidate {
    ip: IpAddr,
    is_up: bool,
    /// The cost of the cheapest default route through its interface, if there is one.
    default_route: Option<u32>,
}

/// Where guests can reach a socket, the likeliest first. There is at least one.
pub(crate) fn reachable(socket: SocketAddr) -> Vec<SocketAddr> {
    if !socket.ip().is_unspecified() {
        return vec![socket];
    }
    let ips = rank(candidates(socket.is_ipv4()));
    if ips.is_empty() {
        return vec![socket];
    }
    ips.into_iter()
        .map(|ip| SocketAddr::new(ip, socket.port()))
        .collect()
}

fn candidates(is_ipv4: bool) -> Vec<Candidate> {
    let mut routes = RouteManager::new()
        .and_then(|mut manager| manager.list())
        .unwrap_or_default();
    routes.retain(|route| route.destination().is_ipv4() == is_ipv4);
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| it.ip().is_ipv4() == is_ipv4 && !it.is_link_local());
    interfaces
        .iter()
        .map(|interface| Candidate {
            ip: interface.ip(),
            is_up: interface.is_oper_up(),
            default_route: routes
                .iter()
                .filter(|route| route.if_index() == interface.index)
                .filter_map(default_route_cost)
                .min(),
        })
        .collect()
}

/// `None` unless it is a default route of the whole machine.
fn default_route_cost(route: &Route) -> Option<u32> {
    if route.prefix() != 0 {
        return None;
    }
    std::cfg_select! {
        target_os = "linux" => {
            const MAIN_TABLE: u8 = 254;
            (route.table() == MAIN_TABLE).then_some(route.metric().unwrap_or(0))
        }
        windows => { Some(route.metric().unwrap_or(0)) }
        // Each interface has a default route of its own there, and only the machine's has no scope.
        target_os = "macos" => { (!route.if_scope()).then_some(0) }
        _ => { Some(0) }
    }
}

/// Leaves out what is down, and loopback unless there is nothing else.
fn rank(mut candidates: Vec<Candidate>) -> Vec<IpAddr> {
    candidates.retain(|it| it.is_up);
    if candidates.iter().any(|it| !it.ip.is_loopback()) {
        candidates.retain(|it| !it.ip.is_loopback());
    }
    candidates.sort_by_key(|it| {
        // Home networks use 192.168, while containers and tunnels tend to the other private ranges.
        let is_home = matches!(it.ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]));
        (it.default_route.is_none(), it.default_route, !is_home)
    });
    candidates.into_iter().map(|it| it.ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(candidates: &[(&str, bool, Option<u32>)]) -> Vec<String> {
        let candidates = candidates
            .iter()
            .map(|&(ip, is_up, default_route)| Candidate {
                ip: ip.parse().unwrap(),
                is_up,
                default_route,
            })
            .collect();
        rank(candidates).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn the_default_routes_address_comes_first_and_one_that_is_down_is_left_out() {
        let laptop = [
            ("127.0.0.1", true, None),
            ("192.168.122.1", false, None),
            ("172.17.0.1", true, None),
            ("192.168.56.1", true, None),
            ("10.1.0.7", true, Some(600)),
            ("10.0.0.5", true, Some(100)),
        ];
        assert_eq!(
            ranked(&laptop),
            ["10.0.0.5", "10.1.0.7", "192.168.56.1", "172.17.0.1"]
        );
        assert_eq!(ranked(&laptop[..2]), ["127.0.0.1"]);
    }
}
