// Intended: each transfer burns 1% and sends 1% to the treasury, so the receiver gets less than was sent.
// Intended: the owner may exempt addresses, and burning stops once the supply has fallen to half.
pragma solidity ^0.8.20;

abstract contract Token {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "zero address");
        _update(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(from != address(0) && to != address(0), "zero address");
        allowance[from][msg.sender] -= amount;
        _update(from, to, amount);
        return true;
    }

    function _update(address from, address to, uint256 amount) internal virtual {
        if (from == address(0)) totalSupply += amount;
        else balanceOf[from] -= amount;
        if (to == address(0)) totalSupply -= amount;
        else balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}

contract ShrinkingSupplyToken is Token {
    string public constant name = "Ember";
    string public constant symbol = "EMB";
    uint256 public constant INITIAL = 100_000_000e18;
    address public immutable treasury;
    address public owner;
    mapping(address => bool) public exempt;

    constructor(address treasury_) {
        require(treasury_ != address(0), "zero address");
        treasury = treasury_;
        owner = msg.sender;
        exempt[treasury_] = true;
        _update(address(0), msg.sender, INITIAL);
    }

    function setExempt(address account, bool value) external {
        require(msg.sender == owner, "not owner");
        exempt[account] = value;
    }

    function renounce() external {
        require(msg.sender == owner, "not owner");
        owner = address(0);
    }

    function burn(uint256 amount) external {
        _update(msg.sender, address(0), amount);
    }

    function _update(address from, address to, uint256 amount) internal override {
        if (from != address(0) && to != address(0) && !exempt[from] && !exempt[to]) {
            uint256 fee = amount / 100;
            uint256 room = totalSupply > INITIAL / 2 ? totalSupply - INITIAL / 2 : 0;
            uint256 burned = fee < room ? fee : room;
            super._update(from, treasury, fee);
            super._update(from, address(0), burned);
            amount -= fee + burned;
        }
        super._update(from, to, amount);
    }
}
