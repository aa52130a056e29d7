//! Resolves a rule, which may have a grid suffix, against a separate edge and size.

use crate::error::{Error, Result};
use crate::rule_spec::{GridSuffix, RuleSpec};
use gliderun::{Edge, Resources, Rule, Size, Universe};

/// The rule, edge and size for cells that come from no file, such as a soup or an array.
///
/// ```
/// use gliderun::{Edge, Resources, Size};
/// use gliderun_formats::BoardSpec;
///
/// let rule = Some("B36/S23:T40,30".parse()?);
/// let torus = BoardSpec::new(rule, None, None)?.universe(Resources::default())?;
/// assert_eq!((torus.size(), torus.edge()), (Some(Size::new(40, 30)), Some(Edge::Wrap)));
/// assert!(BoardSpec::new(rule, Some(Some(Edge::Dead)), None).is_err());
/// # Ok::<(), gliderun_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSpec {
    rule: Rule,
    edge: Option<Edge>,
    size: Size,
}

impl BoardSpec {
    /// Resolves the options that were given. An `edge` of `Some(None)` is the unbounded plane. The
    /// defaults are B3/S23 and dead edges.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Options`](crate::ErrorKind::Options), if the rule's suffix contradicts `edge`
    /// or `size`, or if neither gives a size.
    pub fn new(
        rule: Option<RuleSpec>,
        edge: Option<Option<Edge>>,
        size: Option<Size>,
    ) -> Result<Self> {
        let (edge, size) = merge_grid(rule, edge, size)?;
        Ok(Self {
            rule: rule.map(RuleSpec::rule).unwrap_or_default(),
            edge: edge.unwrap_or(Some(Edge::Dead)),
            size: size.ok_or_else(|| Error::options("the board needs a size"))?,
        })
    }

    /// The rule without its grid.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The edge; `None` on the unbounded plane.
    pub fn edge(self) -> Option<Edge> {
        self.edge
    }

    /// The size of the board, or on the plane of the rectangle that the cells fill.
    pub fn size(self) -> Size {
        self.size
    }

    /// An empty universe with this rule and grid.
    ///
    /// # Errors
    ///
    /// The board does not fit in the memory limit, or the rule cannot run on the plane.
    pub fn universe(self, resources: Resources) -> Result<Universe, gliderun::Error> {
        let mut universe = match self.edge {
            Some(edge) => Universe::bounded(self.size, edge, resources)?,
            None => Universe::unbounded(resources),
        };
        universe.set_rule(self.rule).map(|()| universe)
    }
}

/// The edge and the size that are asked for, directly or by the rule's suffix.
pub fn merge_grid(
    rule: Option<RuleSpec>,
    edge: Option<Option<Edge>>,
    size: Option<Size>,
) -> Result<(Option<Option<Edge>>, Option<Size>)> {
    let merged = match rule.and_then(|rule| rule.grid) {
        Some(GridSuffix::Bounded(size, edge)) => (Some(Some(edge)), Some(size)),
        Some(GridSuffix::Unbounded) => (Some(None), size),
        None => (edge, size),
    };
    if edge.is_some() && edge != merged.0 {
        Err(Error::options("the rule's grid suffix contradicts the edge"))
    } else if size.is_some() && size != merged.1 {
        Err(Error::options("the rule's grid suffix contradicts the size"))
    } else {
        Ok(merged)
    }
}
