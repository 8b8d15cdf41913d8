//! Targets that are made of terms: their meaning, their text and their simpler forms.

use serde_json::{Map, Value};

use super::fleet::Minion;
use super::term::TERMS;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A place in [`TERMS`].
    Term(usize),
    Not(Box<Target>),
    And(Box<Target>, Box<Target>),
    Or(Box<Target>, Box<Target>),
    /// A nodegroup that is defined as this target.
    Group(Box<Target>),
}

impl Target {
    pub fn picks(&self, minion: &Minion) -> bool {
        match self {
            Self::Term(place) => TERMS[*place].picks(minion),
            Self::Not(inner) => !inner.picks(minion),
            Self::And(left, right) => left.picks(minion) && right.picks(minion),
            Self::Or(left, right) => left.picks(minion) || right.picks(minion),
            Self::Group(inner) => inner.picks(minion),
        }
    }

    /// Writes it as a compound target, and adds the nodegroups that it needs to `groups`.
    ///
    /// It has only the brackets that it needs. The first example in `topics/targeting/compound.rst`
    /// shows that `and` binds more tightly than `or`.
    pub fn text(&self, groups: &mut Map<String, Value>) -> String {
        let mut part = |part: &Self, loosest: u8| match part.tightness() < loosest {
            true => format!("( {} )", part.text(groups)),
            false => part.text(groups),
        };
        match self {
            Self::Term(place) => TERMS[*place].word(),
            Self::Not(inner) => format!("not {}", part(inner, 3)),
            Self::And(left, right) => format!("{} and {}", part(left, 1), part(right, 2)),
            Self::Or(left, right) => format!("{} or {}", part(left, 0), part(right, 1)),
            Self::Group(inner) => {
                let definition = inner.text(groups);
                let name = format!("group{}", groups.len() + 1);
                groups.insert(name.clone(), definition.into());
                format!("N@{name}")
            }
        }
    }

    fn tightness(&self) -> u8 {
        match self {
            Self::Or(..) => 0,
            Self::And(..) => 1,
            Self::Not(_) => 2,
            Self::Term(_) | Self::Group(_) => 3,
        }
    }

    /// Each operator comes before its parts, so no brackets are needed.
    pub fn name(&self) -> String {
        let own = match self {
            Self::Term(place) => &TERMS[*place].label,
            Self::Not(_) => "not",
            Self::And(..) => "and",
            Self::Or(..) => "or",
            Self::Group(_) => "group",
        };
        let parts = self
            .parts()
            .into_iter()
            .map(|part| format!("-{}", part.name()));
        format!("{own}{}", String::from_iter(parts))
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Term(_) => Vec::new(),
            Self::Not(inner) | Self::Group(inner) => vec![inner],
            Self::And(left, right) | Self::Or(left, right) => vec![left, right],
        }
    }

    /// The same target with other terms.
    pub fn map_terms(&self, change: &impl Fn(usize) -> usize) -> Self {
        let mut mapped = self.clone();
        if let Self::Term(place) = &mut mapped {
            *place = change(*place);
        }
        for (place, part) in self.parts().into_iter().enumerate() {
            mapped = mapped.with_part(place, part.map_terms(change));
        }
        mapped
    }

    fn with_part(&self, place: usize, part: Self) -> Self {
        let mut edited = self.clone();
        match (&mut edited, place) {
            (Self::Term(_), _) => {}
            (Self::Not(own) | Self::Group(own) | Self::And(own, _) | Self::Or(own, _), 0)
            | (Self::Not(own) | Self::Group(own) | Self::And(_, own) | Self::Or(_, own), _) => {
                **own = part
            }
        }
        edited
    }

    /// Each has fewer operators, or an earlier term in the place of one.
    pub fn simpler(&self) -> Vec<Self> {
        let mut simpler = Vec::from_iter(self.parts().into_iter().cloned());
        let earlier_terms = match self {
            Self::Term(place) => *place,
            // These two pick every minion and none.
            _ => 2,
        };
        simpler.extend((0..earlier_terms).map(Self::Term));
        for (place, part) in self.parts().into_iter().enumerate() {
            simpler.extend(
                part.simpler()
                    .into_iter()
                    .map(|it| self.with_part(place, it)),
            );
        }
        simpler
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Target::*;
    use super::*;

    #[test]
    fn brackets_and_nodegroups_keep_the_meaning() {
        let (all, none) = (|| Box::new(Term(0)), || Box::new(Term(1)));
        let either = || Box::new(Or(all(), none()));
        let target = Or(
            Box::new(And(either(), Box::new(Not(Box::new(Group(either())))))),
            none(),
        );
        let mut groups = Map::new();
        assert_eq!(
            target.text(&mut groups),
            "( * or nobody ) and not N@group1 or nobody"
        );
        assert_eq!(Value::Object(groups), json!({"group1": "* or nobody"}));
    }
}
