//! Takes the index, length and place out of about 2,000 bounds checks in the WebAssembly module, which saves 9 kB of
//! download. Every check stays, and a native build, which gives the same bits, still names the place.

use anyhow::Result;
use walrus::ir::{Instr, InstrSeq, Value, Visitor, dfs_in_order};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

/// The standard library's reports of a bad index. The last argument of each is the address of a `Location`.
const REPORTS: [&str; 3] = ["::panic_bounds_check", "::slice_index_fail", "::slice_error_fail"];
/// A `Location` is a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;

/// Makes those reports call one of ours, which takes no arguments. wasm-opt then drops theirs.
pub fn share(module: &mut Module) -> Result<()> {
    let is_report = |name: &String| REPORTS.iter().any(|report| name.ends_with(report));
    let reports = module.funcs.iter().filter(|function| function.name.as_ref().is_some_and(is_report));
    let mut calls =
        ReportCalls { reports: reports.map(|function| function.id()).collect(), locations: Vec::new() };
    for (_, function) in module.funcs.iter_local() {
        dfs_in_order(&mut calls, function, function.entry_block());
    }
    let ours = module.exports.get_func("out_of_bounds")?;
    for report in calls.reports {
        let mut body = module.funcs.get_mut(report).kind.unwrap_local_mut().builder_mut().func_body();
        body.instrs_mut().clear();
        body.call(ours).unreachable();
    }
    blank(module, &calls.locations);
    Ok(())
}

/// wasm-opt can't tell that data is unused, but it leaves out zeros.
fn blank(module: &mut Module, locations: &[i32]) {
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = segment.kind else {
            continue;
        };
        for at in locations.iter().filter_map(|address| usize::try_from(address - start).ok()) {
            segment.value.get_mut(at..at + LOCATION_BYTES).unwrap_or_default().fill(0);
        }
    }
}

struct ReportCalls {
    reports: Vec<FunctionId>,
    /// The addresses that they are called with.
    locations: Vec<i32>,
}

impl Visitor<'_> for ReportCalls {
    fn start_instr_seq(&mut self, sequence: &InstrSeq) {
        for pair in sequence.instrs.windows(2) {
            if let [(Instr::Const(argument), _), (Instr::Call(call), _)] = pair
                && let Value::I32(address) = argument.value
                && self.reports.contains(&call.func)
            {
                self.locations.push(address);
            }
        }
    }
}
