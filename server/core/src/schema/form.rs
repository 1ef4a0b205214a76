//! Which fields a type of message requires and allows, and which states fit it.
//!
//! Rules, completion and snippets ask only here, so none of them knows where a form was declared.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::builtin::Vocabulary;
use super::dialect::Dialect;
use super::entry::Entry;
use super::form_spec::FormSpec;
use super::format::{Format, Need, Part};
use super::kind::Kind;
use super::settings::Settings;

/// The sources of one dialect's forms.
#[derive(Clone, Copy)]
pub struct Forms<'a> {
    vocabulary: &'a Vocabulary,
    /// `[required]` in `liacl.toml`.
    team_required: Option<&'a BTreeMap<String, Vec<String>>>,
}

impl<'a> Forms<'a> {
    pub fn new(dialect: Dialect, settings: &'a Settings) -> Self {
        Self {
            team_required: Some(&settings.required),
            ..Self::builtin(dialect)
        }
    }

    /// The forms as the dialect ships them, whatever a team has set.
    pub fn builtin(dialect: Dialect) -> Self {
        Self {
            vocabulary: Vocabulary::of(dialect),
            team_required: None,
        }
    }

    /// The form of a type in its standard spelling. With no type, or one that has no form, every
    /// field is allowed, and only what all messages need is required.
    pub fn get(self, message_type: Option<&str>) -> Form<'a> {
        let spec = message_type.and_then(|name| self.vocabulary.forms.get(name));
        let team_required = message_type.and_then(|name| self.team_required?.get(name));
        let type_required: &[String] = match (team_required, spec) {
            (Some(keys), _) => keys,
            (None, Some(spec)) => &spec.required,
            (None, None) => &[],
        };
        Form {
            vocabulary: self.vocabulary,
            spec,
            type_required,
            is_set_by_team: team_required.is_some(),
            declared: None,
        }
    }
}

/// What the messages of one type must and may hold.
#[derive(Clone, Copy)]
pub struct Form<'a> {
    vocabulary: &'a Vocabulary,
    spec: Option<&'a FormSpec>,
    /// The team's list if it has one, and else that of `spec`.
    type_required: &'a [String],
    is_set_by_team: bool,
    declared: Option<&'a Format>,
}

impl<'a> Form<'a> {
    /// With the fields of the template that declares this type, in place of the built-in ones.
    #[must_use]
    pub fn declared_by(self, format: Option<&'a Arc<Format>>) -> Self {
        let Some(declared) = format else {
            return self;
        };
        let keeps_required = self.is_set_by_team && declared.dialect != Dialect::Team;
        Self {
            type_required: if keeps_required {
                self.type_required
            } else {
                &[]
            },
            declared: Some(declared),
            ..self
        }
    }

    /// The markers and fields of its template. Empty for a built-in form.
    pub fn parts(self) -> impl Iterator<Item = &'a Part> {
        let parts = self.declared.map_or(&[][..], |format| format.parts.all());
        parts.iter().map(AsRef::as_ref)
    }

    pub fn part(self, key: &str) -> Option<&'a Part> {
        Some(self.declared?.parts.named(key)?)
    }

    /// The part's line as the template dresses it, before and after the value. Only plain Markdown has one.
    pub fn dress(self, key: &str) -> Option<&'a (String, String)> {
        self.declared.filter(|it| it.dialect == Dialect::Team)?;
        Some(&self.part(key)?.around)
    }

    /// The keys that a message must have. Those that every type needs come first.
    pub fn required(self) -> impl Iterator<Item = &'a str> {
        self.always_required().chain(self.required_by_type())
    }

    /// The keys that every message of the dialect needs.
    pub fn always_required(self) -> impl Iterator<Item = &'a str> {
        let keys = &self.vocabulary.keys.always_required;
        keys.iter().map(String::as_str)
    }

    /// The keys that this type needs besides those.
    pub fn required_by_type(self) -> impl Iterator<Item = &'a str> {
        let always = &self.vocabulary.keys.always_required;
        let own = self
            .type_required
            .iter()
            .filter(move |key| !always.contains(key) && self.part(key).is_none());
        let declared = self.parts().filter(|part| part.need == Need::Always);
        own.chain(declared.map(|part| &part.entry.code))
            .map(String::as_str)
    }

    /// The keys that it needs only because of other values, which `value_of` gives.
    pub fn required_with<'v>(
        self,
        value_of: impl Fn(&str) -> Option<&'v str>,
    ) -> impl Iterator<Item = &'a str> {
        let conditional = self.parts().filter(|part| part.need != Need::Always);
        let needed = conditional.filter(move |part| part.need.applies(&value_of));
        needed.map(|part| part.entry.code.as_str())
    }

    pub fn requires(self, key: &str) -> bool {
        self.required().any(|required| required == key)
    }

    /// The known fields that a message may have but need not.
    pub fn optional(self) -> impl Iterator<Item = &'a Entry> {
        let declared = self.parts().map(|part| &part.entry);
        let fields = self.vocabulary.codes.of_kind(Kind::Field);
        let builtin = fields.filter(move |it| self.allows(it) && self.part(&it.code).is_none());
        declared
            .chain(builtin)
            .map(AsRef::as_ref)
            .filter(move |field| !self.requires(&field.code))
    }

    /// Whether a known field belongs to this type. `[required]` does not change that.
    pub fn allows(self, field: &Entry) -> bool {
        let Some(spec) = self.spec else {
            return true;
        };
        field.header || spec.required.contains(&field.code) || spec.optional.contains(&field.code)
    }

    /// What is known of a key. `None` for a team's own that no template declares.
    pub fn field(self, key: &str) -> Option<&'a Entry> {
        let builtin = self.vocabulary.codes.exact(Kind::Field, key);
        let field = builtin.or_else(|| Some(&self.part(key)?.entry))?;
        Some(field)
    }

    pub fn is_header(self, key: &str) -> bool {
        self.field(key).is_some_and(|field| field.header)
    }

    /// Whether a field with the key `given` will do where `required` is asked for.
    pub fn stands_for(self, given: &str, required: &str) -> bool {
        if given == required {
            return true;
        }
        let has = |group: &[String], key: &str| group.iter().any(|member| member == key);
        let mut groups = self.vocabulary.keys.interchangeable.iter();
        groups.any(|group| has(group, required) && has(group, given))
    }

    /// The built-in states that fit. Empty if the type does not limit them.
    pub fn states(self) -> &'a [String] {
        self.spec.map_or(&[], |spec| &spec.states)
    }

    /// A team's own states fit every type.
    pub fn allows_state(self, state: &str) -> bool {
        let states = self.states();
        states.is_empty()
            || states.iter().any(|fitting| fitting == state)
            || self.vocabulary.codes.exact(Kind::State, state).is_none()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn required(form: Form<'_>) -> Vec<&str> {
        form.required().collect()
    }

    #[test]
    fn a_team_replaces_what_a_type_requires_but_not_what_every_message_does() {
        let text = "[required]\ntask = ['dom', 'TO', 'TICKET']";
        let settings = Settings::parse(text, Path::new("/"), &[]).unwrap();
        let forms = Forms::new(Dialect::Liacl, &settings);

        let task = forms.get(Some("TASK"));
        assert_eq!(required(task), ["FROM", "TO", "DOMAIN", "TICKET"]);
        assert!(task.optional().any(|field| field.code == "OBJ"));
        assert_eq!(required(forms.get(Some("STAT"))), ["FROM", "TO", "STATE"]);
        assert_eq!(required(forms.get(None)), ["FROM", "TO"]);
        assert_eq!(required(Forms::builtin(Dialect::Talc).get(None)), ["T"]);
    }

    #[test]
    fn a_type_limits_only_built_in_states() {
        let result = Forms::builtin(Dialect::Liacl).get(Some("RSLT"));
        assert!(result.allows_state("DONE"));
        assert!(result.allows_state("PAUSED"));
        assert!(!result.allows_state("WAITING"));
    }

    #[test]
    fn interchangeable_keys_stand_for_each_other() {
        let form = Forms::builtin(Dialect::Liacl).get(None);
        assert!(form.stands_for("OUT", "OUTPUT"));
        assert!(form.stands_for("OUTPUT", "OUT"));
        assert!(!form.stands_for("OUT", "OP"));
    }
}
