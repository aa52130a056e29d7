use std::sync::Arc;

use bytemuck::cast;
use loom::{model, thread};

use crate::node::{Id, Memo};
use crate::sync::{AtomicU32, AtomicU64};
use crate::table::Table;
use crate::team::Team;

type Leaf = [u64; 2];

struct Store {
    words: Vec<AtomicU64>,
    slots: Vec<AtomicU32>,
    counts: AtomicU64,
    /// The most squares, with the two empty ones.
    most: usize,
}

impl Store {
    /// Free places hold what a collection might leave: nodes that look right, but have no slot.
    fn new(most: usize) -> Arc<Self> {
        let word = |index| if (3..28).contains(&index) { cast([9_u32; 2]) } else { 0 };
        let words = (0..30).map(word).map(AtomicU64::new).collect();
        let slots = (0..8).map(|_| AtomicU32::new(0)).collect();
        Arc::new(Store { words, slots, counts: AtomicU64::new(cast([1_u32; 2])), most })
    }

    fn table(&self) -> Table<'_, Leaf> {
        Table::new(&self.words, &self.slots, &self.counts, self.most).shared()
    }
}

/// What `work` returns on threads 0 and 1.
fn both<T: 'static, R: 'static>(shared: &Arc<T>, work: fn(&T, usize) -> R) -> [R; 2] {
    let copy = shared.clone();
    let other = thread::spawn(move || work(&copy, 1));
    [work(shared, 0), other.join().unwrap()]
}

#[test]
fn equal_nodes_get_one_id() {
    model(|| {
        let [a, b] = both(&Store::new(7), |store, number| {
            let (mut table, mut ids) = (store.table(), [0]);
            match number {
                0 => table.join_all(&[[1, 2, 3, 4]], &mut ids, &mut Default::default()).unwrap(),
                _ => ids[0] = table.join([1, 2, 3, 4]).unwrap(),
            }
            assert_eq!(
                (table.nodes().children(ids[0]), table.nodes().memo(ids[0]).leap),
                ([1, 2, 3, 4], 0)
            );
            ids[0]
        });
        assert_eq!(a, b);
    });
}

#[test]
fn leaves_with_one_hash_get_one_id_only_if_they_are_equal() {
    model(|| {
        let store = Store::new(7);
        let [a, b] = both(&store, |store, _| store.table().add_leaf(&[5, 6], Some(1)).unwrap());
        assert_eq!((a, store.table().leaf(a)), (b, [5, 6]));
    });
    model(|| {
        let store = Store::new(7);
        let add = |store: &Store, n| store.table().add_leaf(&[5, n as u64], Some(1)).unwrap();
        let ids = both(&store, add);
        assert_eq!(ids.map(|id| store.table().leaf(id)), [[5, 0], [5, 1]]);
        assert_eq!([0, 1].map(|number| add(&store, number)), ids);
    });
}

#[test]
fn the_last_place_goes_to_one_thread() {
    model(|| {
        let added = both(&Store::new(3), |store, number| match number {
            0 => store.table().join([1; 4]).is_ok(),
            _ => store.table().add_leaf(&[1; 2], Some(1)).is_ok(),
        });
        assert_ne!(added[0], added[1]);
    });
}

#[test]
fn a_result_is_computed_and_both_threads_see_it_whole() {
    model(|| {
        let store = Store::new(7);
        assert_eq!(store.table().join([1; 4]).unwrap(), 1);
        let claimed = both(&store, |store, number| {
            let (mut table, used) = (store.table(), number as u16);
            let is_mine = table.nodes().claim(1, 3, used);
            if is_mine {
                let result = table.join([2; 4]).unwrap();
                table.nodes().set_memo(1, Memo { result, leap: 3, used });
            }
            // A thread that waits ends on one such load.
            let memo = table.nodes().memo(1);
            assert!(memo.leap != 3 || table.nodes().children(memo.result) == [2; 4]);
            is_mine
        });
        assert!(claimed.contains(&true));
    });
}

/// This is apart from the model above because loom orders two threads' stores only in part. Once
/// each has loaded the other's, it lets a load see a store that its own thread had overwritten.
#[test]
fn no_claim_is_left_whether_threads_finish_or_give_up() {
    const DONE: (Id, u16) = (5, 3);
    for ends in [[DONE, DONE], [DONE, (0, 0)], [(0, 0), (0, 0)]] {
        model(move || {
            let shared = Arc::new((Store::new(7), ends));
            assert_eq!(shared.0.table().join([1; 4]).unwrap(), 1);
            both(&shared, |(store, ends), number| {
                let (table, (result, leap)) = (store.table(), ends[number]);
                if table.nodes().claim(1, 3, 0) {
                    table.nodes().set_memo(1, Memo { result, leap, used: 0 });
                }
            });
            let Memo { result, leap, .. } = shared.0.table().nodes().memo(1);
            assert!(ends.contains(&(result, leap)), "{result} for {leap}");
        });
    }
}

#[test]
fn each_node_is_kept_or_taken_and_is_seen_whole() {
    model(|| {
        let shared = Arc::new((Team::<1>::new(2), Store::new(7)));
        shared.0.recall(2);
        let [kept, taken] = both(&shared, |(team, store), number| {
            let (mut table, mut done, mut ids) = (store.table(), Vec::new(), Vec::new());
            for round in 1..=2 {
                if number == 0 {
                    let id = table.join([round; 4]).unwrap();
                    assert_eq!(team.give(0, &[id; 2], 8).len(), 2);
                    done.extend(team.give(0, &[0, id], 7).get(1));
                } else if let Some(level) = team.take(1, 7, || false, &mut ids) {
                    assert_eq!((level, table.nodes().children(ids[0])), (7, [ids[0]; 4]));
                    done.append(&mut ids);
                }
            }
            done
        });
        let mut all: Vec<Id> = [kept, taken].concat();
        all.sort_unstable();
        assert_eq!(all, [1, 2]);
    });
}

#[test]
fn a_table_is_one_thread_s_own_when_the_helpers_rest() {
    model(|| {
        let shared = Arc::new((Team::<1>::new(2), Store::new(7)));
        shared.0.recall(2);
        let [first, helper] = both(&shared, |(team, store), number| {
            let mut table = store.table();
            if number == 1 {
                let id = (!team.rests(1)).then(|| table.join([1; 4]).unwrap());
                team.rests(1);
                return id;
            }
            team.dismiss();
            table.is_shared = !team.all_helpers_rest();
            table.join([1; 4]).ok()
        });
        assert!(helper.is_none() || helper == first);
    });
}
