base:
  '*':
    - base
  'web*':
    - web
    - app
