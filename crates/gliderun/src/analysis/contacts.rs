//! The times at which two bodies, of which at least one moves, are close enough to interact.
//!
//! Seen from a frame that moves with it, a body stays inside one box. Two boxes are within reach
//! for one span of time, found by division; only in that span are cells compared. The bodies of
//! each velocity form a tree of boxes, so that those far apart are ruled out in bulk.

use core::ops::RangeInclusive;
use std::boxed::Box;
use std::collections::{BTreeMap, BTreeSet};
use std::vec::Vec;

use num_integer::Integer;

use super::cells::{Point, REACH};
use super::orbit::{Body, Velocity};
use super::strip::Strip;
use crate::control::{Control, Halt};

/// By this time the bodies' coordinates could overflow.
const LATEST_TIME: i128 = 1 << 59;

/// The times within `times` at which any two bodies have cells within reach, unless both stand
/// still. `None` if they never end, or end too late to compute.
pub fn find(
    bodies: &[Body],
    strip: Option<Strip>,
    times: RangeInclusive<i128>,
    control: &mut Control,
) -> Result<Option<BTreeSet<i64>>, Halt> {
    let tube = strip.filter(|strip| strip.wraps);
    let mut classes: BTreeMap<Velocity, Vec<Tree>> = BTreeMap::new();
    for body in bodies {
        classes.entry(body.orbit.velocity()).or_default().push(Tree::leaf(body, tube));
    }
    let trees: Vec<Tree> = classes.into_values().map(Tree::merged).collect();
    let mut search = ContactSearch { times, tube, control, contacts: Some(BTreeSet::new()) };
    for (index, tree) in trees.iter().enumerate() {
        if tree.velocity != Velocity::STILL {
            search.within(tree)?;
        }
        trees[..index].iter().try_for_each(|other| search.between(tree, other))?;
    }
    Ok(search.contacts)
}

struct Tree<'a> {
    velocity: Velocity,
    /// For x and then y, the box's first and last coordinates at time 0.
    spans: [[i64; 2]; 2],
    node: Node<'a>,
}

enum Node<'a> {
    Leaf(&'a Body),
    Halves(Box<[Tree<'a>; 2]>),
}

fn axes(cell: Point) -> [i64; 2] {
    [cell.x, cell.y]
}

impl<'a> Tree<'a> {
    fn leaf(body: &'a Body, tube: Option<Strip>) -> Self {
        let velocity = body.orbit.velocity();
        let spans = [0, 1].map(|axis| {
            // The way round a tube may be the shorter, so only the length along it rules a pair out.
            if tube.is_some_and(|tube| axes(tube.sideways(1))[axis] != 0) {
                return [0, 0];
            }
            let mut span = [i64::MAX, i64::MIN];
            for (time, phase) in (0_i64..).zip(&body.orbit.phases) {
                let drift = (time * axes(velocity.shift)[axis]).div_euclid(velocity.generations);
                for at in phase.iter().map(|&cell| axes(cell + body.origin)[axis] - drift) {
                    // The drift was rounded down.
                    span = [span[0].min(at - 1), span[1].max(at)];
                }
            }
            span
        });
        Tree { velocity, spans, node: Node::Leaf(body) }
    }

    fn merged(mut trees: Vec<Tree<'a>>) -> Self {
        if trees.len() == 1 {
            return trees.remove(0);
        }
        let spans = [0, 1].map(|axis| {
            let spans = trees.iter().map(|tree| tree.spans[axis]);
            spans.fold([i64::MAX, i64::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])])
        });
        let longer = usize::from(spans[1][1] - spans[1][0] > spans[0][1] - spans[0][0]);
        let middle = trees.len() / 2;
        trees.select_nth_unstable_by_key(middle, |tree| tree.spans[longer][0]);
        let (velocity, later) = (trees[0].velocity, trees.split_off(middle));
        Tree { velocity, spans, node: Node::Halves(Box::new([trees, later].map(Tree::merged))) }
    }

    fn half_perimeter(&self) -> i64 {
        self.spans.iter().map(|[first, last]| last - first).sum()
    }

    /// The part of `times` in which the two boxes are within reach, if any.
    fn time_within_reach(
        &self,
        other: &Tree,
        times: &RangeInclusive<i128>,
    ) -> Option<(i128, i128)> {
        let (mut first, mut last) = (*times.start(), *times.end());
        let [own_scale, other_scale] = [self, other].map(|it| i128::from(it.velocity.generations));
        for axis in 0..2 {
            // Within reach while least <= speed * time <= most, all scaled to whole numbers.
            let speed = i128::from(axes(self.velocity.shift)[axis]) * other_scale
                - i128::from(axes(other.velocity.shift)[axis]) * own_scale;
            let (own, others) = (self.spans[axis], other.spans[axis]);
            let [least, most] = [others[0] - own[1] - REACH, others[1] - own[0] + REACH]
                .map(|gap| i128::from(gap) * own_scale * other_scale);
            let (least, most) = if speed < 0 { (-most, -least) } else { (least, most) };
            if speed != 0 {
                first = first.max(Integer::div_ceil(&least, &speed.abs()));
                last = last.min(most.div_euclid(speed.abs()));
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        (first <= last).then_some((first, last))
    }
}

struct ContactSearch<'a, 'w> {
    times: RangeInclusive<i128>,
    tube: Option<Strip>,
    control: &'a mut Control<'w>,
    contacts: Option<BTreeSet<i64>>,
}

impl ContactSearch<'_, '_> {
    fn within(&mut self, tree: &Tree) -> Result<(), Halt> {
        let Node::Halves(halves) = &tree.node else { return Ok(()) };
        halves.iter().try_for_each(|half| self.within(half))?;
        self.between(&halves[0], &halves[1])
    }

    fn between(&mut self, one: &Tree, other: &Tree) -> Result<(), Halt> {
        let Some((first, last)) = one.time_within_reach(other, &self.times) else { return Ok(()) };
        match (&one.node, &other.node) {
            (Node::Leaf(a), Node::Leaf(b)) if one.velocity == other.velocity => {
                for time in 0..a.orbit.period().lcm(&b.orbit.period()) {
                    self.control.check()?;
                    self.contacts.take_if(|_| are_within_reach(a, b, self.tube, time));
                }
            }
            (Node::Leaf(_), Node::Leaf(_)) if last >= LATEST_TIME => self.contacts = None,
            (Node::Leaf(a), Node::Leaf(b)) => {
                for time in first as i64..=last as i64 {
                    self.control.check()?;
                    let Some(contacts) = &mut self.contacts else { break };
                    contacts.extend(are_within_reach(a, b, self.tube, time).then_some(time));
                }
            }
            (Node::Leaf(_), Node::Halves(_)) => self.between(other, one)?,
            (Node::Halves(_), Node::Halves(_)) if one.half_perimeter() < other.half_perimeter() => {
                self.between(other, one)?;
            }
            (Node::Halves(halves), _) => {
                halves.iter().try_for_each(|half| self.between(half, other))?;
            }
        }
        Ok(())
    }
}

fn are_within_reach(a: &Body, b: &Body, tube: Option<Strip>, time: i64) -> bool {
    let mut both = [a.at(time), b.at(time)];
    both.sort_by_key(|(cells, _)| cells.len());
    let [(few, few_offset), (many, many_offset)] = both;
    let turns = tube.into_iter().flat_map(|it| [-it.breadth, it.breadth].map(|by| it.sideways(by)));
    let offsets = turns.chain([Point::default()]).map(|turn| turn + few_offset - many_offset);
    offsets.flat_map(|offset| few.iter().map(move |&cell| cell + offset)).any(|Point { x, y }| {
        (y - REACH..=y + REACH).any(|y| {
            let next = many.partition_point(|&cell| cell < Point { x: x - REACH, y });
            many.get(next).is_some_and(|&cell| cell <= Point { x: x + REACH, y })
        })
    })
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::analysis::dynamics::Dynamics;
    use crate::analysis::orbit::Orbit;
    use crate::platform::clock;
    use crate::universe::Universe;

    /// A block, a blinker, gliders and lightweight spaceships that go two ways each, and a loafer.
    const PICTURES: [&str; 7] = [
        "oo/oo",
        "ooo",
        ".o/..o/ooo",
        "ooo/o/.o",
        ".o..o/o/o...o/oooo",
        ".ooo/o..o/...o/...o/o.o",
        ".oo..o.oo/o..o..oo/.o.o/..o/........o/......ooo/.....o/......o/.......oo",
    ];

    fn cells(picture: &str) -> Vec<Point> {
        let row = |(y, row): (i64, &str)| -> Vec<Point> {
            row.match_indices('o').map(|(x, _)| Point { x: x as i64, y }).collect()
        };
        (0..).zip(picture.split('/')).flat_map(row).collect()
    }

    fn are_near(a: &Body, b: &Body, time: i64) -> bool {
        let [(a, a_offset), (b, b_offset)] = [a.at(time), b.at(time)];
        let mut gaps = a.iter().flat_map(|&a| b.iter().map(move |&b| a + a_offset - b - b_offset));
        gaps.any(|gap| gap.x.abs().max(gap.y.abs()) <= 2)
    }

    #[test]
    fn contacts_agree_with_comparing_every_cell_at_every_time() {
        let (mut generation, mut keep_going) = (0.into(), |_: &_| true);
        let control = &mut Control::new(&mut generation, clock::system, &mut keep_going);
        let life = Dynamics::of(&Universe::unbounded(Default::default())).unwrap();
        let orbits = PICTURES.map(|picture| {
            let orbit = Orbit::find(&cells(picture), &life, 7, &mut 1000, control);
            Rc::new(orbit.ok().flatten().expect("it repeats"))
        });
        let mut outcomes = BTreeSet::new();
        for scene in 0..300_i64 {
            let pick = |n: i64, choices: i64| (scene * 20 + n + 7).pow(3) % 10_007 % choices;
            let body = |n: i64| Body {
                orbit: orbits[pick(n, 7) as usize].clone(),
                origin: Point { x: pick(n + 6, 41) - 20, y: pick(n + 12, 41) - 20 },
            };
            let bodies: Vec<Body> = (0..2 + scene % 5).map(body).collect();
            let (mut times, mut is_endless) = (BTreeSet::new(), false);
            for (index, a) in bodies.iter().enumerate() {
                for b in &bodies[..index] {
                    let mut near = (-40..=40).filter(|&time| are_near(a, b, time));
                    if a.orbit.velocity() != b.orbit.velocity() {
                        times.extend(near);
                    } else if a.orbit.velocity() != Velocity::STILL {
                        is_endless |= near.next().is_some();
                    }
                }
            }
            let expected = (!is_endless).then_some(times);
            outcomes.insert(expected.as_ref().map(BTreeSet::is_empty));
            assert_eq!(
                find(&bodies, None, -40..=40, control).ok(),
                Some(expected),
                "scene {scene}"
            );
        }
        assert_eq!(outcomes.len(), 3);
    }
}
