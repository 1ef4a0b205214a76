//! The time in an opening.

use chumsky::prelude::*;
use jiff::civil::DateTime;

use crate::dialect::dress::OTHER_DASHES;
use crate::dialect::facts::{Time, TimeError};
use crate::dialect::is_digits;
use crate::dialect::parts::{digits, leading, spaces};

#[derive(Clone, Copy)]
pub struct Timestamp<'a> {
    time: DateTime,
    whole_minute: bool,
    /// It is `YYYYMMDD-HHMM`, perhaps with a zone.
    is_standard: bool,
    /// Empty if none is given.
    zone: &'a str,
}

impl<'a> Timestamp<'a> {
    /// Reads the standard form and the ISO ones.
    pub fn parse(text: &'a str) -> Result<Self, TimeError> {
        if let Some(standard) = Self::parse_standard(text) {
            return Ok(standard);
        }
        let fixed = |count| {
            let number = |digits: &str| digits.parse::<i16>().unwrap_or_default();
            one_of('0'..='9')
                .repeated()
                .exactly(count)
                .to_slice()
                .map(number)
        };
        let two = || fixed(2).map(|number| number as i8);
        let dash = one_of("-/.").or(one_of(OTHER_DASHES)).or_not();
        let colon = just(':').or_not();
        let date = group((fixed(4), dash.ignore_then(two()), dash.ignore_then(two())));
        let seconds = colon
            .ignore_then(two())
            .then(one_of(".,").ignore_then(digits()).or_not());
        let gap = one_of("-Tt_")
            .or(one_of(OTHER_DASHES))
            .ignored()
            .or(spaces());
        let clock = group((
            gap.ignore_then(two()),
            colon.ignore_then(two()),
            seconds.or_not(),
        ));
        let Some((((year, month, day), (hour, minute, seconds)), zone)) =
            leading(date.then(clock), text)
        else {
            return Err(if is_day_first_or_month_first(text) {
                TimeError::AmbiguousDate
            } else {
                TimeError::NotADateAndTime
            });
        };
        let clock = &text[..text.len() - zone.len()];
        let is_standard = clock.len() == "YYYYMMDD-HHMM".len() && clock.as_bytes()[8] == b'-';
        let zone = zone.trim();
        if !zone.is_empty() && !is_zone(zone) {
            return Err(TimeError::NotADateAndTime);
        }
        let (second, fraction) = seconds.unwrap_or_default();
        let time = DateTime::new(year, month, day, hour, minute, second, 0)
            .map_err(|_| TimeError::NoSuchTime)?;
        let whole_minute = second == 0
            && fraction
                .unwrap_or_default()
                .bytes()
                .all(|digit| digit == b'0');
        Ok(Self {
            time,
            whole_minute,
            is_standard,
            zone,
        })
    }

    /// `YYYYMMDD-HHMM` alone, as nearly every time of a log is written.
    fn parse_standard(text: &'a str) -> Option<Self> {
        let (date, clock) = text.split_at_checked(8)?;
        let clock = clock.strip_prefix('-').filter(|clock| clock.len() == 4)?;
        if !is_digits(date) || !is_digits(clock) {
            return None;
        }
        let two = |digits: &str| digits[..2].parse().ok();
        let (year, month, day) = (date[..4].parse().ok()?, two(&date[4..])?, two(&date[6..])?);
        let time = DateTime::new(year, month, day, two(clock)?, two(&clock[2..])?, 0, 0);
        Some(Self {
            time: time.ok()?,
            whole_minute: true,
            is_standard: true,
            zone: &text[text.len()..],
        })
    }

    fn is_utc(&self) -> bool {
        ["", "Z", "UTC", "GMT", "+00:00", "+0000", "+00"]
            .iter()
            .any(|utc| utc.eq_ignore_ascii_case(self.zone))
    }

    /// `YYYYMMDD-HHMM`, if it is in another form and that says all that was written.
    pub fn respelled(&self) -> Option<String> {
        let can_be = !self.is_standard && self.whole_minute && self.is_utc();
        can_be.then(|| standard(self.time))
    }

    pub fn time(&self) -> Time {
        if self.is_utc() {
            return Time::Utc(self.time);
        }
        Time::Zoned {
            time: self.time,
            zone_bytes: u8::try_from(self.zone.len()).unwrap_or_default(),
        }
    }
}

pub fn standard(time: DateTime) -> String {
    time.strftime("%Y%m%d-%H%M").to_string()
}

/// `CET`, `+01:00`, `UTC-5` or `Europe/Paris`.
fn is_zone(zone: &str) -> bool {
    let offset = zone.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_offset = |rest: &str| {
        (1..=5).contains(&rest.len()) && rest.bytes().all(|b| b.is_ascii_digit() || b == b':')
    };
    let is_city =
        offset.starts_with('/') && offset != zone && !offset.contains(char::is_whitespace);
    is_city
        || (zone.len() - offset.len() <= 5
            && (offset.is_empty() || offset.strip_prefix(['+', '-']).is_some_and(is_offset)))
}

fn is_day_first_or_month_first(text: &str) -> bool {
    let part = digits()
        .filter(|part: &&str| matches!(part.parse(), Ok(1..=12_u8)))
        .then(one_of("/.-"));
    leading(part.then(part).then(digits()), text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_utc_minute_is_rewritten() {
        let standard = |text| Timestamp::parse(text).map(|time| time.respelled());
        for text in [
            "2027-04-09T16:05:00Z",
            "2027-04-09 16:05",
            "20270409T1605",
            "20270409–1605",
            "2027-04-09T16:05:00.000+00:00",
        ] {
            assert_eq!(standard(text), Ok(Some("20270409-1605".into())), "{text}");
        }
        for text in [
            "2027-04-09T16:05:30Z",
            "2027-04-09T16:05+02:00",
            "20270409-1605 PST",
            "2027-04-09 04:05 PM",
        ] {
            assert_eq!(standard(text), Ok(None), "{text}");
        }
        assert_eq!(standard("20270229-1605"), Err(TimeError::NoSuchTime));
        assert_eq!(standard("20270409-2460"), Err(TimeError::NoSuchTime));
        assert_eq!(standard("09/04/2027"), Err(TimeError::AmbiguousDate));
        assert_eq!(standard("20270409"), Err(TimeError::NotADateAndTime));
    }
}
