title: The xml module, which our states use, reads a value
nodes:
  web:
    files:
      /etc/app.xml: <app><port>8080</port></app>
steps:
  - run: salt-call --local xml.get_value /etc/app.xml .//port
    expect: {contains: "8080"}
