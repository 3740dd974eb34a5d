//! The choice of instruction set, made at run time so that a plain build is fast.

#[cfg(target_arch = "x86_64")]
mod avx;
#[cfg(target_arch = "x86_64")]
mod avx512;

use std::fmt;

use super::Cell;
use super::vector::{Instructions, Portable};

/// An inner loop that is written for any [`Instructions`].
pub trait Kernel {
    /// Must be `#[inline(always)]`, to be compiled with the instruction set of its caller.
    fn run<I: Instructions>(self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set that this processor has. All of them give the same tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(InstructionSet);

impl Kernels {
    /// What the build's target offers on every processor: SSE2 on x86-64, NEON on 64-bit Arm.
    pub const PORTABLE: Kernels = Kernels(InstructionSet::Portable);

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
            all.push(Kernels(InstructionSet::Avx2));
            if is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vpopcntdq")
                && is_x86_feature_detected!("gfni")
            {
                all.push(Kernels(InstructionSet::Avx512));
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
            InstructionSet::Portable => kernel(),
            // SAFETY: only `available` makes this level, after detecting its features.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { with_avx512(kernel) },
        }
    }

    /// Runs `kernel` with this instruction set's vectors.
    #[inline]
    #[allow(unsafe_code)]
    pub(in crate::solve) fn launch(self, kernel: impl Kernel) {
        match self.0 {
            InstructionSet::Portable => kernel.run::<Portable>(),
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe {
                with_avx2(
                    #[inline(always)]
                    || kernel.run::<avx::Avx2>(),
                )
            },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe {
                with_avx512(
                    #[inline(always)]
                    || kernel.run::<avx512::Avx512>(),
                )
            },
        }
    }
}

/// Starts to bring `item` into the cache, where the processor has a way to ask for that.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    prefetch_address(std::ptr::from_ref(item).addr());
}

#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch_address(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction. It changes nothing, at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
    }
}

/// Prefetches each cache line of `items`.
#[inline(always)]
pub fn prefetch_all<T: bytemuck::Pod>(items: &[T]) {
    bytemuck::must_cast_slice::<T, u8>(items).chunks(64).for_each(|line| prefetch(&line[0]));
}

/// Copies cells that will not be read for a long while. Where the processor can, they go straight
/// to memory, which then need not send their old contents first.
#[allow(unsafe_code)]
pub fn put_away<C: Cell>(into: &mut [C], from: &[C]) {
    #[cfg(not(target_arch = "x86_64"))]
    into.copy_from_slice(from);
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m128i, _mm_sfence, _mm_stream_si128};

        use bytemuck::{must_cast_slice, must_cast_slice_mut};

        let (into, from): (&mut [__m128i], &[__m128i]) =
            (must_cast_slice_mut(into), must_cast_slice(from));
        assert_eq!(into.len(), from.len());
        // SAFETY: every x86-64 processor has these instructions, each pointer comes from a reference,
        // and the fence ends the stores before anything else can touch what they wrote.
        unsafe {
            into.iter_mut().zip(from).for_each(|(into, &from)| _mm_stream_si128(into, from));
            _mm_sfence();
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512vl,avx512vpopcntdq,gfni,popcnt,bmi1,bmi2")]
fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

impl fmt::Display for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["portable", "avx2", "avx512"][self.0 as usize])
    }
}
