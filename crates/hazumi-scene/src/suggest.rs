//! Guesses at the word that someone meant.

/// Words from other engines and from the canvas, and ours for the same thing.
const SYNONYMS: &str = "restitution:bounce elasticity:bounce bounciness:bounce static:fixed isStatic:type \
    isSensor:sensor color:fill colour:fill fillStyle:fill strokeStyle:stroke strokeWidth:lineWidth opacity:alpha \
    rotation:angle angularVelocity:spin x:position y:position pos:position vx:velocity vy:velocity width:size \
    height:size r:radius radius:shape rect:box rectangle:box ball:circle segment:line edge:line ring:arc \
    vertices:points d:data userData:data label:name id:name bodyA:a bodyB:b pointA:anchorA pointB:anchorB \
    restLength:length frictionAir:drag linearDamping:drag angularDamping:spinDrag constraints:joints \
    revolute:hinge prismatic:slider distance:rod fixed:weld mouse:pointer click:press fps:stepRate zIndex:z \
    left:ArrowLeft right:ArrowRight up:ArrowUp down:ArrowDown";

/// Comparing costs the product of two lengths, and nobody types a longer word by hand.
const LONGEST: usize = 64;

/// The candidate that `word` most likely stands for: a synonym, or one a few slips of the keyboard away.
pub(crate) fn nearest<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST {
        return None;
    }
    let mut pairs = SYNONYMS.split(' ').filter_map(|pair| pair.split_once(':'));
    let synonym = pairs.find(|(theirs, _)| theirs.eq_ignore_ascii_case(word)).map(|(_, ours)| ours);
    let word = letters(word);
    let mut best = (word.len().div_ceil(3).min(word.len().saturating_sub(1)).min(3) + 1, None);
    for candidate in candidates.filter(|candidate| candidate.len() <= LONGEST) {
        if Some(candidate) == synonym {
            return Some(candidate);
        }
        let distance = edit_distance(&word, &letters(candidate));
        if distance < best.0 {
            best = (distance, Some(candidate));
        }
    }
    best.1
}

/// Case and separators are ignored, so that `step_rate` is no distance from `stepRate`.
fn letters(word: &str) -> Vec<char> {
    word.chars().filter(|letter| !matches!(letter, '_' | '-' | ' ')).map(|c| c.to_ascii_lowercase()).collect()
}

/// Insertions, deletions, substitutions and swaps of neighbours (optimal string alignment).
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let width = b.len() + 1;
    let mut table = vec![0; (a.len() + 1) * width];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            let here = i * width + j;
            table[here] = if i == 0 || j == 0 {
                i + j
            } else if i > 1 && j > 1 && a[i - 1] != b[j - 1] && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                table[here - 2 * width - 2].min(table[here - width]).min(table[here - 1]) + 1
            } else {
                let substitution = table[here - width - 1] + usize::from(a[i - 1] != b[j - 1]);
                substitution.min(table[here - width] + 1).min(table[here - 1] + 1)
            };
        }
    }
    table[table.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn guesses_slips_and_synonyms_but_not_strangers() {
        let guess = |word| nearest(word, &mut ["radius", "bounce", "stepRate", "a", "ボール"].into_iter());
        assert_eq!(guess("raidus"), Some("radius"));
        assert_eq!(guess("step_rate"), Some("stepRate"));
        assert_eq!(guess("restitution"), Some("bounce"));
        assert_eq!(guess("ボーる"), Some("ボール"));
        assert_eq!(guess("A"), Some("a"));
        assert_eq!(guess("q"), None);
        assert_eq!(guess("elephant"), None);
    }
}
