// The JavaScript side of the bridge. It defines the globals that the templates document, and evaluates to the
// function through which Go calls the student's code. A handle is an index into a table that Go fills for each call.
(function (host, maxRewind) {
  "use strict";
  const { parse, stringify } = JSON;
  let callCount = 0;

  class Handle {
    #kind;
    #index;
    #call = callCount;

    constructor(kind, index) {
      this.#kind = kind;
      this.#index = index;
    }

    toJSON() {
      return this.#kind === "state" ? `state(x=${host("x", Handle.unwrap(this, "state", "a logged value"))})` : "input";
    }

    toString() {
      return this.toJSON();
    }

    static unwrap(value, kind, label) {
      if (Object(value) !== value || !(#kind in value) || value.#kind !== kind) {
        throw new TypeError(`${label} must be ${kind === "state" ? "a state" : "an input"}, not ${describe(value, kind)}`);
      }
      if (value.#call !== callCount) {
        throw new TypeError(`${label} is from an earlier call; keep nothing between calls`);
      }
      return value.#index;
    }
  }

  function describe(value, kind) {
    if (value instanceof Handle) return kind === "state" ? "an input" : "a state";
    if (value instanceof Promise) return "a promise; remove async";
    if (Object(value) !== value) return String(value);
    if (kind in value) return `the object that holds one; add .${kind}`;
    return "an object that you built; states and inputs are opaque";
  }

  function checkNumber(value, label) {
    if (!Number.isFinite(value)) throw new TypeError(`${label} must be a finite number, not ${value}`);
    return value;
  }

  const newState = (index) => new Handle("state", index);
  const toState = (value, label) => Handle.unwrap(value, "state", label);
  const toInput = (value, label) => Handle.unwrap(value, "input", label);

  // Pending step i has state i and input i. The other arguments follow them in the tables.
  const newClient = (seqs) => ({
    state: newState(seqs.length),
    pending: seqs.map((seq, index) => ({ seq, input: new Handle("input", index), state: newState(index) })),
  });
  const newSamples = (times) => times.map((time, index) => ({ time, state: newState(index) }));

  // encodeClient returns the state, and then seq, input and state for each pending step.
  function encodeClient(client) {
    if (!Array.isArray(client.pending)) throw new TypeError("client.pending must be an array");
    const numbers = [toState(client.state, "client.state")];
    for (const step of client.pending) {
      numbers.push(
        checkNumber(step?.seq, "the seq of each pending step"),
        toInput(step.input, "the input of each pending step"),
        toState(step.state, "the state of each pending step"),
      );
    }
    return numbers;
  }

  const adapters = {
    predict(predict, seqs, seq) {
      const client = newClient(seqs);
      predict(client, seq, new Handle("input", seqs.length));
      return encodeClient(client);
    },
    reconcile(reconcile, seqs, ack) {
      const client = newClient(seqs);
      client.predicted = newState(seqs.length + 1);
      reconcile(client, ack, newState(seqs.length + 2));
      return encodeClient(client);
    },
    interpolate: (interpolate, times, renderTime) => [toState(interpolate(newSamples(times), renderTime), "the result")],
    rewind: (rewind, times, renderTime) => [toState(rewind(newSamples(times), times.at(-1), renderTime), "the result")],
  };

  const move = (state, input) =>
    newState(host("move", toState(state, "move's first argument"), toInput(input, "move's second argument")));
  const agree = (a, b) => host("agree", toState(a, "agree's first argument"), toState(b, "agree's second argument")) === 1;
  const lerp = (a, b, fraction) =>
    newState(host("lerp", toState(a, "lerp's first argument"), toState(b, "lerp's second argument"),
      checkNumber(fraction, "lerp's fraction")));
  const interpolate = (samples, time) =>
    newState(host("interpolate", checkNumber(time, "interpolate's time"),
      ...samples.flatMap((sample) => [checkNumber(sample.time, "a sample's time"), toState(sample.state, "a sample's state")])));

  const globals = {
    predict: { move },
    reconcile: { move, agree },
    interpolate: { lerp },
    rewind: { lerp, interpolate, MAX_REWIND: maxRewind },
  };
  const name = globalThis.exerciseName;
  const log = (...values) => void host("log", values.map((v) => (typeof v === "object" ? stringify(v) : String(v))).join(" "));
  Object.assign(globalThis, globals[name], { console: { log, info: log, warn: log, error: log, debug: log } });
  for (const key of ["host", "maxRewind", "exerciseName", "Date", "performance"]) delete globalThis[key];
  Math.random = () => {
    throw new TypeError("Math.random is not available: netcode must be deterministic");
  };

  return function (studentFunction, listText, number) {
    callCount++;
    return stringify(adapters[name](studentFunction, parse(listText), number));
  };
})(host, maxRewind);
