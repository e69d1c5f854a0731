export const useServerWords = () => (text: string) => text;
