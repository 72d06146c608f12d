//! Rewrites a snapshot's lengths and checksums to match its contents.

const SCENE_HEADER: usize = 28;

pub fn seal(bytes: &mut [u8]) {
    if bytes.starts_with(b"HZMSCENE") && bytes.len() >= SCENE_HEADER {
        seal_scene(bytes);
    } else {
        seal_world(bytes);
    }
}

/// It ends with the FNV-1a hash of the rest.
fn seal_world(bytes: &mut [u8]) {
    if let Some((rest, checksum)) = bytes.split_last_chunk_mut() {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        *checksum = rest.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes();
    }
}

/// After the header comes the world's snapshot, behind its length in groups of seven bits.
fn seal_scene(bytes: &mut [u8]) {
    let (header, rest) = bytes.split_at_mut(SCENE_HEADER);
    if let Some(last) = rest.iter().take(4).position(|&byte| byte < 0x80) {
        let length = rest[..=last].iter().rfold(0, |length, &byte| length << 7 | usize::from(byte & 0x7f));
        rest[last + 1..].get_mut(..length).into_iter().for_each(seal_world);
    }
    let checksum = rest.chunks(8).fold(rest.len() as u64, |sum, chunk| {
        let word = chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    });
    header[12..20].copy_from_slice(&(rest.len() as u64).to_le_bytes());
    header[20..].copy_from_slice(&checksum.to_le_bytes());
}
