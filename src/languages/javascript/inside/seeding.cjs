// Makes Math.random follow from the seed of the run.
"use strict";

let state = BigInt(process.env.GRADER_SEED || 0);
Math.random = () => {
  // SplitMix64.
  state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
  let bits = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
};
