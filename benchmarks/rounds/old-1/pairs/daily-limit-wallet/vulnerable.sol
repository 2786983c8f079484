pragma solidity ^0.4.24;

contract DailyLimitWallet {
    address public m_master;
    address public m_spender;
    uint public m_dailyLimit;
    uint public m_spentToday;
    uint m_lastDay;

    event Deposit(address from, uint value);
    event Transact(address to, uint value);

    modifier onlymaster { if (msg.sender == m_master) _; }

    function DailyLimitWallet(address _spender, uint _limit) public {
        setup(msg.sender, _spender, _limit);
    }

    function setup(address _master, address _spender, uint _limit) public {
        m_master = _master;
        m_spender = _spender;
        m_dailyLimit = _limit;
        m_lastDay = now / 1 days;
    }

    function() public payable {
        if (msg.value > 0) Deposit(msg.sender, msg.value);
    }

    function setSpender(address _spender, uint _limit) external onlymaster {
        m_spender = _spender;
        m_dailyLimit = _limit;
    }

    // pocket money
    function spend(address _to, uint128 _value) external {
        require(msg.sender == m_spender);
        if (now / 1 days > m_lastDay) {
            m_spentToday = 0;
            m_lastDay = now / 1 days;
        }
        require(m_spentToday + _value <= m_dailyLimit);
        m_spentToday += _value;
        _to.transfer(_value);
        Transact(_to, _value);
    }

    function execute(address _to, uint _value, bytes _data) external onlymaster {
        require(_to.call.value(_value)(_data));
        Transact(_to, _value);
    }
}
