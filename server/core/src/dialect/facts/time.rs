//! The time that a message gives.

use jiff::civil::DateTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Utc(DateTime),
    /// In the zone that the last `zone_bytes` of the value name.
    Zoned {
        time: DateTime,
        zone_bytes: u8,
    },
    /// More seconds than any date has.
    TooLate,
}

impl Time {
    /// "1 March 2026, 09:15 UTC", with seconds if there are any. `written` is the value.
    pub fn english(self, written: &str) -> String {
        let (time, zone) = match self {
            Self::Utc(time) => (time, "UTC"),
            Self::Zoned { time, zone_bytes } => {
                let start = written.len().saturating_sub(zone_bytes.into());
                (time, written.get(start..).unwrap_or_default())
            }
            Self::TooLate => return "after the year 9999, if these are seconds".into(),
        };
        let format = match time.second() {
            0 => "%-d %B %Y, %H:%M",
            _ => "%-d %B %Y, %H:%M:%S",
        };
        format!("{} {zone}", time.strftime(format))
    }
}

/// Why a value is no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeError {
    NotADateAndTime,
    NotUnixSeconds,
    AmbiguousDate,
    NoSuchTime,
}

impl TimeError {
    /// Continues a sentence that starts with the value.
    pub fn problem(self) -> &'static str {
        match self {
            Self::NotADateAndTime | Self::NotUnixSeconds => "is not a timestamp",
            Self::AmbiguousDate => "is ambiguous, as day and month could be either way round",
            Self::NoSuchTime => "is a date or time that does not exist",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::NotADateAndTime => "write `YYYYMMDD-HHMM`, in UTC",
            Self::NotUnixSeconds => "write the time as Unix seconds",
            Self::AmbiguousDate => "write `YYYYMMDD-HHMM`",
            Self::NoSuchTime => "the form is `YYYYMMDD-HHMM`",
        }
    }
}
