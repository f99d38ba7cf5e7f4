//! glTF lets an integer be written as `6.0` or `6e0`, which the JSON parser takes for a decimal.

/// The same JSON with its whole numbers as integers. They are padded to their old length where they
/// fit, so that the parser's errors point to the right place.
pub(super) fn with_plain_integers(mut json: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(json.len());
    while !json.is_empty() {
        let token;
        (token, json) = json.split_at(token_length(json));
        match as_integer(token) {
            Some(whole) => plain.extend(format!("{whole:<0$}", token.len()).bytes()),
            None => plain.extend(token),
        }
    }
    plain
}

/// Of the string or the number that `json` starts with, or else one byte.
fn token_length(json: &[u8]) -> usize {
    match json[0] {
        b'"' => {
            let mut end = 1;
            while let Some(&byte) = json.get(end).filter(|&&byte| byte != b'"') {
                end += if byte == b'\\' { 2 } else { 1 };
            }
            json.len().min(end + 1)
        }
        b'-' | b'0'..=b'9' => {
            json.iter().take_while(|byte| b"+-.0123456789Ee".contains(byte)).count()
        }
        _ => 1,
    }
}

/// `None` unless it is a whole number in a decimal's form.
fn as_integer(token: &[u8]) -> Option<i64> {
    let is_decimal = token[0] != b'"' && token.iter().any(|byte| b".Ee".contains(byte));
    let number: f64 = str::from_utf8(is_decimal.then_some(token)?).ok()?.parse().ok()?;
    (number.fract() == 0.0 && number.abs() <= u32::MAX.into()).then_some(number as i64)
}
