export function expandVariables(text: string, variables: NodeJS.ProcessEnv, refuse: (message: string) => void): string {
  return text.replace(/\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g, (match, name: string | undefined) => {
    if (match === "$${") return "${";
    const value = name && Object.hasOwn(variables, name) ? variables[name] : undefined;
    // CI gives a missing secret as an empty variable, and an empty key would replace the stored one.
    if (value?.trim()) return value;
    if (!name) refuse(`write a variable as \${NAME}, with letters, digits and _ only`);
    else refuse(`the environment variable ${name} is ${value === undefined ? "not set" : "empty"}`);
    return match;
  });
}
