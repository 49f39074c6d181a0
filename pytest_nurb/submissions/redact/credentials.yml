# What an agent's session can show and Kingfisher's own rules leave out. Group 1 is the secret.
rules:
  - id: nurb.login
    name: login token
    pattern: '\b((?:sk-ant-[a-z]{3,5}[0-9]{2}-|sk-(?:proj|svcacct|admin|or-v1)-|ya29\.|1//0)[\w-]{24}[\w.-]*)'
    confidence: high
  - id: nurb.jwt
    name: JSON web token
    pattern: '\b(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)'
    confidence: high
  - id: nurb.aws
    name: AWS key id
    pattern: '\b(A[KS]IA[A-Z0-9]{16})\b'
    confidence: high
  - id: nurb.header
    name: authorization header
    pattern: '\b(?:Bearer|Basic) ([\w+/.~-]{20,}=*)'
    confidence: high
    pattern_requirements: {min_digits: 1}
  - id: nurb.url
    name: password in a URL
    pattern: ':/{2,}[\w.%+-]+:([\w.%+!*~=$-]+)@'
    confidence: high
  - id: nurb.assigned
    name: assigned key
    pattern: '(?i)(?:api[_-]?key|access[_-]?key|token|secret|passw(?:or)?d) *["'']? *[:=] *["'']?([\w+/-]{16,}=*)'
    confidence: high
    min_entropy: 3.0
    pattern_requirements: {min_digits: 2}
