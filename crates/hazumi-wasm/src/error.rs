//! Errors, as the `HazumiError` that JavaScript catches.

use hazumi_scene::Problem;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/error.ts")]
extern "C" {
    type HazumiError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, field: &str) -> HazumiError;
}

pub type Result<T> = std::result::Result<T, Error>;

pub struct Error(Problem);

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl From<hazumi::Error> for Error {
    fn from(error: hazumi::Error) -> Self {
        Self(error.into())
    }
}

impl From<Error> for JsValue {
    fn from(Error(problem): Error) -> Self {
        HazumiError::new(&problem.to_string(), &problem.field()).into()
    }
}
