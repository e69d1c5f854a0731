;; Estimates a query's product with many vectors from their sketches. See sketches.ts.
(module
  (memory (export "memory") 8)

  ;; At address 0 are three planes of `bytes` each: the query's signs, and the low and the high bit of
  ;; each dimension's level. A dimension weighs 1 + 2 × its level, and `total` is the sum of them all.
  ;; For each row that has a vector and reaches `floor`, its place and its estimate are written from
  ;; `out` on. Returns where they end.
  (func (export "scan")
    (param $row i32) (param $count i32) (param $bytes i32) (param $out i32)
    (param $total f32) (param $unit f32) (param $floor f32) (result i32)
    (local $place i32) (local $estimate f32)
    (local $at i32) (local $differing v128) (local $low v128) (local $high v128) (local $sum v128)

    (loop $rows
      (local.set $sum (v128.const i32x4 0 0 0 0))
      (local.set $at (i32.const 0))
      (loop $parts
        (local.set $differing
          (v128.xor
            (v128.load offset=16 (i32.add (local.get $row) (local.get $at)))
            (v128.load (local.get $at))))
        (local.set $low
          (i8x16.popcnt
            (v128.and (local.get $differing) (v128.load (i32.add (local.get $at) (local.get $bytes))))))
        (local.set $high
          (i8x16.popcnt
            (v128.and
              (local.get $differing)
              (v128.load (i32.add (local.get $at) (i32.shl (local.get $bytes) (i32.const 1)))))))
        ;; 2 × (low + 2 × high), and 1 for each sign that differs.
        (local.set $low (i8x16.add (local.get $low) (i8x16.add (local.get $high) (local.get $high))))
        (local.set $sum
          (i16x8.add
            (local.get $sum)
            (i16x8.extadd_pairwise_i8x16_u
              (i8x16.add
                (i8x16.popcnt (local.get $differing))
                (i8x16.add (local.get $low) (local.get $low))))))
        (br_if $parts
          (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $bytes))))

      (local.set $sum (i32x4.extadd_pairwise_i16x8_u (local.get $sum)))
      ;; bias + spread × unit × (total − 2 × the weight of the signs that differ)
      (local.set $estimate
        (f32.add
          (f32.load offset=4 (local.get $row))
          (f32.mul
            (f32.mul (f32.load offset=8 (local.get $row)) (local.get $unit))
            (f32.sub
              (local.get $total)
              (f32.convert_i32_s
                (i32.shl
                  (i32.add
                    (i32.add (i32x4.extract_lane 0 (local.get $sum)) (i32x4.extract_lane 1 (local.get $sum)))
                    (i32.add (i32x4.extract_lane 2 (local.get $sum)) (i32x4.extract_lane 3 (local.get $sum))))
                  (i32.const 1)))))))
      (if (f32.ge (local.get $estimate) (local.get $floor))
        (then
          (if (i32.load (local.get $row))
            (then
              (i32.store (local.get $out) (local.get $place))
              (f32.store offset=4 (local.get $out) (local.get $estimate))
              (local.set $out (i32.add (local.get $out) (i32.const 8)))))))

      (local.set $row (i32.add (local.get $row) (i32.add (local.get $bytes) (i32.const 16))))
      (br_if $rows
        (i32.lt_u (local.tee $place (i32.add (local.get $place) (i32.const 1))) (local.get $count))))
    (local.get $out)))
