//! Takes the words out of panics. In WebAssembly nothing prints them: a panic is a trap, with or without.
//!
//! Every check stays. What goes is the code that would format its message, and its file and line.

use std::collections::BTreeSet;

use walrus::ir::{Call, Instr, InstrSeq, Unreachable, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, FunctionKind, Module};

pub fn silence_panics(module: &mut Module) {
    // These throw real errors, which JavaScript can catch.
    let throwers = module.funcs.iter().filter(|function| {
        let is_glue = function.name.as_ref().is_some_and(|name| name.contains("wasm_bindgen"));
        is_glue || matches!(function.kind, FunctionKind::Import(_))
    });
    let mut trap_at_once = TrapAtOnce { throwers: throwers.map(|function| function.id()).collect() };
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut trap_at_once, function, entry);
    }

    for id in module.data.iter().map(|segment| segment.id()).collect::<Vec<_>>() {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind
            && segment.name.as_deref() == Some(".rodata")
        {
            erase_locations(&mut segment.value, address as usize);
        }
    }
}

/// A call that is followed by a trap never returns. Without the call, the trap just comes sooner.
struct TrapAtOnce {
    throwers: BTreeSet<FunctionId>,
}

impl VisitorMut for TrapAtOnce {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        if let [.., (last_call, _), (Instr::Unreachable(_), _)] = &mut block.instrs[..]
            && matches!(last_call, Instr::Call(Call { func }) if !self.throwers.contains(func))
        {
            *last_call = Instr::Unreachable(Unreachable {});
        }
    }
}

/// A location is four words: the address and length of a file's name, a line and a column.
/// The names go too, which keeps the builder's folders out of the package.
fn erase_locations(data: &mut [u8], address: usize) {
    let word = |at: usize| u32::from_le_bytes([data[at], data[at + 1], data[at + 2], data[at + 3]]) as usize;
    let mut unused = Vec::new();
    for at in (0..data.len().saturating_sub(15)).step_by(4) {
        let start = word(at).wrapping_sub(address);
        let name = start..start.saturating_add(word(at + 4));
        // The compiler ends such a name with a zero, as it does no other string.
        let text = data.get(start..name.end.saturating_add(1));
        if text.is_some_and(|text| text.ends_with(b".rs\0") && !text[..text.len() - 1].contains(&0)) {
            unused.extend([name, at..at + 16]);
        }
    }
    unused.into_iter().for_each(|range| data[range].fill(0));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_is_erased_and_an_ordinary_string_is_not() {
        let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let (location, strings) = (words([1000, 7, 12, 5]), words([1008, 4, 1008, 8]));
        let mut data = [b"main.rs\0use a.rs", &location[..], &strings].concat();
        erase_locations(&mut data, 1000);
        assert_eq!(data, [&[0; 8][..], b"use a.rs", &[0; 16], &strings].concat());
    }
}
