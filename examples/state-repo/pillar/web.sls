web:
  port: 8080
database:
  password: correct-horse-battery
