// Runs before the first paint, so that a chosen theme does not flash. It can import nothing.
document.documentElement.dataset.theme = localStorage.getItem("acervo.theme") ?? "system";
