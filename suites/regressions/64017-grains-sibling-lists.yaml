title: grains.list_present creates two lists below the same new key
issue: 64017
nodes:
  box:
    files:
      /srv/salt/lists.sls: |
        site:services:public:
          grains.list_present:
            - value: web
        site:services:private:
          grains.list_present:
            - value: db
steps:
  - apply: lists
  - run: salt-call --local grains.get site:services --out=json
    expect:
      json: {local: {public: [web], private: [db]}}
