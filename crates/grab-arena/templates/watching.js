// Where Grab's browser client lies in the same folder as this page, a link to a record opens it there.

const recordLinks = document.querySelectorAll("a[data-record]");
if (recordLinks.length > 0 && location.protocol.startsWith("http")) {
  const client = await fetch("offline.js", { method: "HEAD" }).catch(() => null);
  if (client?.ok) {
    for (const link of recordLinks) {
      link.setAttribute("href", `./#open=${link.getAttribute("href")}`);
    }
  }
}
