// Whom the table asks. The pocket table puts its own `fetch` here, and answers from the phone.

export const server = { fetch: (...request) => fetch(...request) };
