//! A value over time, in bounded memory.

/// Stretches of time across the chart: about one for each pixel.
const BUCKETS: f64 = 800.0;

/// `[time, value]`.
pub type Sample = [f64; 2];

/// Keeps the lowest and highest sample of each stretch of time, so that no peak is lost.
#[derive(Clone)]
pub struct Series {
    pub name: String,
    bucket_seconds: f64,
    buckets: Vec<(u32, [Sample; 2])>,
}

impl Series {
    pub fn new(name: String, seconds: f64) -> Self {
        Self { name, bucket_seconds: seconds / BUCKETS, buckets: Vec::new() }
    }

    pub fn add(&mut self, time: f64, value: f64) {
        let bucket = (time / self.bucket_seconds) as u32;
        match self.buckets.last_mut() {
            Some((last, [low, high])) if *last == bucket => {
                if value < low[1] {
                    *low = [time, value];
                } else if value > high[1] {
                    *high = [time, value];
                }
            }
            _ => self.buckets.push((bucket, [[time, value]; 2])),
        }
    }

    /// In order of time.
    pub fn samples(&self) -> Vec<Sample> {
        let in_order =
            |&(_, [low, high]): &(u32, [Sample; 2])| if low[0] < high[0] { [low, high] } else { [high, low] };
        let mut samples: Vec<_> = self.buckets.iter().flat_map(in_order).collect();
        samples.dedup();
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_stays_small_and_keeps_its_peaks() {
        let mut series = Series::new(String::new(), 1000.0);
        for step in 0..100_000 {
            series.add(f64::from(step) / 100.0, if step == 54_321 { 99.0 } else { f64::from(step % 7) });
        }
        assert!(series.samples().len() <= 1600);
        assert!(series.samples().contains(&[543.21, 99.0]));
        assert!(series.samples().is_sorted_by_key(|sample| sample[0]));
    }
}
