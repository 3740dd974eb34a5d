//! A binary arithmetic coder. A *chance* is that of a one, in 65,536ths.

/// The numbers that the bits so far leave open.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const ALL: Interval = Interval { low: 0, high: u32::MAX };

    /// The last number that stands for a one.
    #[inline(always)]
    fn split(&self, chance: u16) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// Keeps the part of `bit`, and gives `settled` each first byte that all its numbers share.
    #[inline(always)]
    fn narrow(&mut self, split: u32, bit: bool, mut settled: impl FnMut(u8)) {
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        }
    }
}

#[cfg(not(target_family = "wasm"))]
pub struct RangeEncoder<'a>(Interval, &'a mut Vec<u8>);

#[cfg(not(target_family = "wasm"))]
impl RangeEncoder<'_> {
    pub fn new(out: &mut Vec<u8>) -> RangeEncoder<'_> {
        RangeEncoder(Interval::ALL, out)
    }

    #[inline(always)]
    pub fn put(&mut self, chance: u16, bit: bool) {
        self.0.narrow(self.0.split(chance), bit, |byte| self.1.push(byte));
    }

    /// One byte more is enough, as the decoder reads zeros past the end.
    pub fn finish(self) {
        self.1.push((self.0.high >> 24) as u8);
    }
}

pub struct RangeDecoder<'a> {
    interval: Interval,
    number: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl RangeDecoder<'_> {
    pub fn new(bytes: &[u8]) -> RangeDecoder<'_> {
        let mut bytes = bytes.iter();
        let number = u32::from_be_bytes([(); 4].map(|()| bytes.next().map_or(0, |&byte| byte)));
        RangeDecoder { interval: Interval::ALL, number, bytes }
    }

    #[inline(always)]
    pub fn take(&mut self, chance: u16) -> bool {
        let split = self.interval.split(chance);
        let bit = self.number <= split;
        self.interval.narrow(split, bit, |_| {
            self.number = self.number << 8 | self.bytes.next().map_or(0, |&byte| byte.into());
        });
        bit
    }
}
