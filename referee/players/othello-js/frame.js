// The sandbox's frame. The AI runs in a worker, where it has no window to navigate and cannot
// block the page; this only starts that worker and passes messages on.

addEventListener("message", (/** @type {MessageEvent<string>} */ { source, data, ports }) => {
  if (source !== parent) return;
  const [page] = ports;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  page.onmessage = (event) => worker.postMessage(event.data);
  worker.onmessage = (event) => page.postMessage(event.data);
});
