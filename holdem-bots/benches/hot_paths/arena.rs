//! Whole arena runs on one thread, in hands a second.

use criterion::{Criterion, Throughput};
use holdem_bots::{Arena, ArenaSettings, BotConfig};

pub(crate) fn hands(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("arena");
    group.sample_size(10);
    for (bots, hands) in [
        (["always_call", "tight_passive"], 20_000),
        (["random", "random"], 20_000),
        (["cash_nl_g48_live", "cash_nl_g48_live"], 400),
    ] {
        let mut settings = ArenaSettings::default();
        settings.hands = hands;
        let arena = Arena::new(bots.map(|name| BotConfig::shipped(name).unwrap()), settings).unwrap();
        group.throughput(Throughput::Elements(hands));
        group.bench_function(bots.join(" v "), |bencher| bencher.iter(|| arena.run()));
    }
    group.finish();
}
