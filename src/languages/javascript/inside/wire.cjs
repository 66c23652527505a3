// Reads and writes values in the format of harness/wire.rs.
"use strict";

// A student's own class of such a name must not take the place of these.
const { Array, ArrayBuffer, BigInt, Map, Number, Object, Set, String, Symbol } = globalThis;

const MOST_ITEMS = 1_000_000;
const MOST_LEVELS = 40;

class Reader {
  constructor(text) {
    this.words = text.split(" ");
    this.at = 0;
  }

  value() {
    const word = this.words[this.at++];
    switch (word[0]) {
      case "n":
        return null;
      case "t":
      case "f":
        return word === "t";
      case "i":
        return Number.isSafeInteger(+word.slice(1)) ? +word.slice(1) : BigInt(word.slice(1));
      case "d":
        return +word.slice(1);
      case "s":
        return word.includes("%") ? decodeURIComponent(word.slice(1)) : word.slice(1);
    }
    const items = [];
    for (let left = +word.slice(1); left > 0; left--) {
      items.push(word[0] === "<" ? [this.value(), this.value()] : this.value());
    }
    if (word[0] === "<") {
      return items.some(([key]) => key instanceof Object) ? new Map(items) : Object.fromEntries(items);
    }
    return word[0] === "{" ? new Set(items) : items;
  }
}

function escaped(text) {
  const isLetter = text.length === 1 && text >= "A" && text <= "Z";
  return isLetter || /^[\w.-]*$/.test(text) ? text : encodeURI(text.replace(/\p{Surrogate}/gu, "\ufffd"));
}

/** `lists` gathers the arrays in the value that are not empty. */
function written(whole, lists) {
  if (whole === null || whole === undefined) return "n ";
  let out = "";
  let items = 0;
  let excess = "";

  function group(mark, parts, level) {
    out += `${mark}${mark === "<" ? parts.length / 2 : parts.length} `;
    for (let place = 0; place < parts.length && !excess; place++) write(parts[place], level + 1);
  }

  function write(value, level) {
    if (++items > MOST_ITEMS || level > MOST_LEVELS) {
      excess = level > MOST_LEVELS ? "y " : "x ";
    } else if (value === null || value === undefined) {
      out += "n ";
    } else if (typeof value === "string" || value instanceof String) {
      items += value.length >> 3;
      out += `s${escaped(String(value))} `;
    } else if (Array.isArray(value)) {
      if (value.length > 0 && !Object.isFrozen(value)) lists?.push(value);
      group("[", value, level);
    } else if (typeof value === "boolean") {
      out += value ? "t " : "f ";
    } else if (typeof value === "number" || typeof value === "bigint") {
      out += `${typeof value === "bigint" || Number.isSafeInteger(value) ? "i" : "d"}${value} `;
    } else if (value instanceof Set) {
      group("{", [...value], level);
    } else if (value instanceof Map) {
      group("<", [...value].flat(), level);
    } else if (ArrayBuffer.isView(value) || value[Symbol.iterator]) {
      const parts = [];
      for (const part of value) if (parts.push(part) > MOST_ITEMS) break;
      group("[", parts, level);
    } else if (typeof value === "object" && (Object.keys(value).length > 0 || isPlain(value))) {
      group("<", Object.entries(value).flat(), level);
    } else {
      out += `o${escaped(String(value.constructor?.name ?? typeof value))} `;
    }
  }

  write(whole, 0);
  return excess || out;
}

function isPlain(value) {
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

module.exports = { Reader, written };
