// Make a key that no other tap or tab has.

// crypto.randomUUID is not available over plain HTTP.
export const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
