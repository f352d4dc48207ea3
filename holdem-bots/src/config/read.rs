//! From TOML text to a checked config.

use super::fields::{Field, Fields, Source};
use super::{Body, BotConfig, ConfigError, ConfigFault, Entry, PASSES_FOLDS, VERSION, WEIGHT};
use crate::keys::{ConfigKey, Settings};
use crate::observer::ObserverSettings;
use crate::strategy::{GROUP_TYPE, Registry, StrategyType, VotingMode};

const MOST_STRATEGIES: usize = 256;
const MOST_LEVELS: usize = 16;
const VERSION_KEY: ConfigKey = ConfigKey::whole("version", 1.0, 1.0, 1e9, "The version of the format.");

const TOP_KEYS: &[&str] = &["version", "bot", "strategies", "observer"];
const BOT_KEYS: &[&str] = &["name", "description", "voting_mode", PASSES_FOLDS.name];
const STRATEGY_KEYS: &[&str] = &["type", WEIGHT.name, PASSES_FOLDS.name, "config"];
const GROUP_KEYS: &[&str] = &["type", WEIGHT.name, PASSES_FOLDS.name, "voting_mode", "strategies"];

pub(super) fn read(text: &str, default_name: &str, registry: &Registry) -> Result<BotConfig, ConfigError> {
    let source = Source::new(text.strip_prefix('\u{feff}').unwrap_or(text));
    let document = source.parse()?;
    let top = Fields::new(&document, 1, &source)?;
    check_version(&top)?;
    let mut reader = Reader { registry, tables: Vec::new() };
    reader.check_keys(&top, TOP_KEYS)?;

    let no_fields = toml::de::DeTable::new();
    let bot = top.get("bot").map_or_else(|| Fields::new(&no_fields, 1, &source), Field::table)?;
    reader.check_keys(&bot, BOT_KEYS)?;
    let mut config = BotConfig {
        name: bot.text_of("name")?.filter(|name| !name.trim().is_empty()).unwrap_or(default_name).to_owned(),
        description: bot.text_of("description")?.unwrap_or_default().to_owned(),
        root: Entry::new(&bot, reader.group(&bot, &top, 1)?)?,
        observer: Settings::defaults(ObserverSettings::KEYS),
    };
    reader.take_table(top.get("observer"))?;
    reader.settle(&mut config.settings_mut())?;
    Ok(config)
}

fn check_version(top: &Fields<'_>) -> Result<(), ConfigError> {
    let found = top.value_of(&VERSION_KEY)? as u64;
    match top.get(VERSION_KEY.name) {
        Some(field) if found > VERSION => Err(ConfigFault::NewerVersion { found, newest: VERSION }.at(field.line)),
        _ => Ok(()),
    }
}

impl Entry {
    fn new(fields: &Fields<'_>, body: Body) -> Result<Self, ConfigError> {
        Ok(Self { weight: fields.value_of(&WEIGHT)?, passes_folds: fields.value_of(&PASSES_FOLDS)? != 0.0, body })
    }
}

struct Reader<'a> {
    registry: &'a Registry,
    /// The config table of each strategy so far, and last the observer's.
    tables: Vec<Vec<Field<'a>>>,
}

impl<'a> Reader<'a> {
    /// The voting mode is in `head` and the members in `list`, which differ only at the top of the file.
    fn group(&mut self, head: &Fields<'a>, list: &Fields<'a>, level: usize) -> Result<Body, ConfigError> {
        if level > MOST_LEVELS {
            return Err(ConfigFault::TooMany { what: "levels of groups", most: MOST_LEVELS }.at(head.line));
        }
        let mode = head.get("voting_mode").map(voting_mode).transpose()?.unwrap_or_default();
        let entries = list.get("strategies").map(Field::tables).transpose()?.unwrap_or_default();
        if entries.is_empty() {
            return Err(ConfigFault::Missing("a list of `[[strategies]]`").at(list.line));
        }
        let members = entries.iter().map(|entry| self.entry(entry, level)).collect::<Result<_, _>>()?;
        Ok(Body::Group { mode, members })
    }

    fn entry(&mut self, fields: &Fields<'a>, level: usize) -> Result<Entry, ConfigError> {
        let kind = fields.get("type").map(|field| field.name().map(|name| (name, field.line))).transpose()?;
        let is_group = kind.as_ref().map_or(fields.get("strategies").is_some(), |(name, _)| name == GROUP_TYPE);
        if is_group {
            self.check_keys(fields, GROUP_KEYS)?;
            return Entry::new(fields, self.group(fields, fields, level + 1)?);
        }
        let kind = kind.map(|(name, line)| {
            let known = self.registry.types().iter().map(StrategyType::name).chain([GROUP_TYPE]);
            self.registry.get(&name).ok_or_else(|| ConfigFault::unknown("strategy type", &name, known).at(line))
        });
        let kind = kind.transpose()?;
        self.check_keys(fields, STRATEGY_KEYS)?;
        let kind = kind.ok_or_else(|| ConfigFault::Missing("the strategy's `type`").at(fields.line))?;
        if self.tables.len() == MOST_STRATEGIES {
            return Err(ConfigFault::TooMany { what: "strategies", most: MOST_STRATEGIES }.at(fields.line));
        }
        self.take_table(fields.get("config"))?;
        Entry::new(fields, Body::Strategy { kind: kind.clone(), settings: Settings::defaults(kind.keys()) })
    }

    fn take_table(&mut self, field: Option<&Field<'a>>) -> Result<(), ConfigError> {
        self.tables.push(field.map(Field::table).transpose()?.map(Fields::into_vec).unwrap_or_default());
        Ok(())
    }

    fn check_keys(&self, fields: &Fields<'_>, known: &[&str]) -> Result<(), ConfigError> {
        let Some(field) = fields.stranger(known) else { return Ok(()) };
        let fault = match self.owner_of(&field.key) {
            Some(_) => ConfigFault::unknown("key", &field.key, [format!("strategies.config.{}", field.key).as_str()]),
            None => ConfigFault::unknown("key", &field.key, known.iter().copied()),
        };
        Err(fault.at(field.line))
    }

    fn owner_of(&self, key: &str) -> Option<&'static str> {
        let owner = self.registry.types().iter().find(|kind| kind.keys().iter().any(|it| it.name == key));
        owner.map(StrategyType::name)
    }

    /// Gives each table's keys to its own holder, and those that it lacks to every other that has them and does not set
    /// them itself.
    fn settle(&self, holders: &mut [&mut Settings]) -> Result<(), ConfigError> {
        let mut passed: Vec<Vec<&Field<'_>>> = vec![Vec::new(); holders.len()];
        for (place, field) in self.tables.iter().enumerate().flat_map(|(at, it)| it.iter().map(move |it| (at, it))) {
            if let Some((key, _)) = holders[place].find(&field.key) {
                holders[place].store(key.name, field.value_for(&key)?);
                continue;
            }
            if holders.iter().all(|holder| holder.find(&field.key).is_none()) {
                return Err(self.homeless(&field.key, holders).at(field.line));
            }
            for ((holder, own), passed) in holders.iter_mut().zip(&self.tables).zip(&mut passed) {
                pass_on(field, holder, own, passed)?;
            }
        }
        Ok(())
    }

    fn homeless(&self, key: &str, holders: &[&mut Settings]) -> ConfigFault {
        if let Some(owner) = self.owner_of(key) {
            return ConfigFault::NoTaker { key: key.to_owned(), owner };
        }
        if let Some(&outer) = STRATEGY_KEYS.iter().find(|&&outer| outer == key) {
            return ConfigFault::unknown("key", key, [format!("strategies.{outer}").as_str()]);
        }
        ConfigFault::unknown("key", key, holders.iter().flat_map(|holder| holder.iter().map(|(key, _)| key.name)))
    }
}

/// Offers another table's field to a holder, whose own fields are `own` and which has so far taken `passed`.
fn pass_on<'f, 'a>(
    field: &'f Field<'a>,
    holder: &mut Settings,
    own: &[Field<'_>],
    passed: &mut Vec<&'f Field<'a>>,
) -> Result<(), ConfigError> {
    let Some((key, present)) = holder.find(&field.key) else { return Ok(()) };
    let value = field.value_for(&key)?;
    if own.iter().any(|own| own.key == field.key) {
        return Ok(());
    }
    match passed.iter().find(|earlier| earlier.key == field.key) {
        Some(earlier) if present.total_cmp(&value).is_ne() => {
            return Err(ConfigFault::Conflict { key: field.key.clone(), other_line: earlier.line }.at(field.line));
        }
        Some(_) => {}
        None => passed.push(field),
    }
    holder.store(key.name, value);
    Ok(())
}

fn voting_mode(field: &Field<'_>) -> Result<VotingMode, ConfigError> {
    let name = field.name()?;
    let mode = VotingMode::ALL.into_iter().find(|mode| mode.name() == name);
    mode.ok_or_else(|| ConfigFault::unknown("voting mode", &name, VotingMode::ALL.map(VotingMode::name)).at(field.line))
}
