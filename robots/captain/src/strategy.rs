//! Captain's strategy types: what each of them cares for more than the standard robot does, and what less.

/// How much Captain makes of things.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    /// What islands count for, against contracts.
    pub(super) curiosity: f64,
    /// The worth of a resource that ships are built with, beyond its points. Any other has 1.
    pub(super) material: f64,
    /// More, for a resource whose goods a port wants now.
    pub(super) demand: f64,
    /// Whether it spends goods that its next ship needs.
    pub(super) spends_materials: bool,
}

impl Strategy {
    pub(super) const NAMES: [&str; 4] = ["standard", "explorer", "trader", "builder"];

    pub(super) const STANDARD: Strategy = Strategy {
        curiosity: 1.0,
        material: 2.0,
        demand: 0.0,
        spends_materials: true,
    };

    /// The strategy with one of [`NAMES`](Self::NAMES). The SDK lets no other name through.
    pub(super) fn named(name: &str) -> Strategy {
        let standard = Self::STANDARD;
        match name {
            "explorer" => Strategy {
                curiosity: 3.0,
                ..standard
            },
            "trader" => Strategy {
                curiosity: 0.5,
                material: 1.0,
                demand: 4.0,
                ..standard
            },
            "builder" => Strategy {
                material: 6.0,
                spends_materials: false,
                ..standard
            },
            _ => standard,
        }
    }
}
