// The whole script of a cell's frame. The worker that it starts has the frame's origin and policy.
self.onmessage = ({ data, ports }) => {
  self.onmessage = null;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.postMessage("cell", ports);
};
