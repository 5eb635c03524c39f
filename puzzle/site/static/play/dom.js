// Short words for writing on a page.

export const element = (id) => document.getElementById(id);
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
