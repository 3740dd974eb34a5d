//! The choice of instruction set, made at run time so that a plain build is fast.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set that this processor has. All of them give the same tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(Level);

impl Kernels {
    /// What the build's target offers on every processor: SSE2 on x86-64, NEON on 64-bit Arm.
    pub const PORTABLE: Kernels = Kernels(Level::Portable);

    /// Every choice on this processor, the slowest first.
    pub fn available() -> Vec<Kernels> {
        #[allow(unused_mut, reason = "only x86-64 has more than one")]
        let mut all = vec![Kernels::PORTABLE];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            all.push(Kernels(Level::Avx2));
            if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
                all.push(Kernels(Level::Avx512));
            }
        }
        all
    }

    /// The fastest choice on this processor.
    pub fn fastest() -> Kernels {
        Kernels::available().pop().unwrap_or(Kernels::PORTABLE)
    }

    /// Runs `kernel`, compiled for this instruction set as far as it is `#[inline(always)]`.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => kernel(),
            // SAFETY: only `available` makes this level, after detecting its features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512vl,popcnt,bmi1,bmi2")]
fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

impl fmt::Display for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["portable", "avx2", "avx512"][self.0 as usize])
    }
}
