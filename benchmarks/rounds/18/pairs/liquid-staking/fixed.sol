// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract StakedEther {
    struct Ticket {
        address owner;
        uint64 readyAt;
        uint256 amount;
    }

    string public constant name = "Harbor Staked Ether";
    string public constant symbol = "hETH";
    uint8 public constant decimals = 18;
    uint256 public constant EXIT_DELAY = 4 days;
    uint256 public constant DRIP_PERIOD = 7 days;

    address public immutable rewardsRouter;
    uint256 public totalSupply;
    uint256 public managed;
    uint256 public queued;
    uint256 public dripAmount;
    uint256 public dripEnd;
    Ticket[] public tickets;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);
    event ExitRequested(uint256 indexed id, address indexed owner, uint256 amount);

    constructor(address router) payable {
        require(msg.value >= 0.01 ether, "seed required");
        rewardsRouter = router;
        managed = msg.value;
        totalSupply = msg.value;
        balanceOf[address(0xdead)] = msg.value;
    }

    function undripped() public view returns (uint256) {
        if (block.timestamp >= dripEnd) return 0;
        return dripAmount * (dripEnd - block.timestamp) / DRIP_PERIOD;
    }

    function totalPooled() public view returns (uint256) {
        return managed - queued - undripped();
    }

    function stake(uint256 minShares) external payable returns (uint256 shares) {
        shares = msg.value * totalSupply / totalPooled();
        require(shares > 0 && shares >= minShares, "too few shares");
        managed += msg.value;
        totalSupply += shares;
        balanceOf[msg.sender] += shares;
        emit Transfer(address(0), msg.sender, shares);
    }

    function requestExit(uint256 shares) external returns (uint256 id) {
        uint256 amount = shares * totalPooled() / totalSupply;
        require(amount > 0, "zero amount");
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        queued += amount;
        id = tickets.length;
        tickets.push(Ticket(msg.sender, uint64(block.timestamp + EXIT_DELAY), amount));
        emit Transfer(msg.sender, address(0), shares);
        emit ExitRequested(id, msg.sender, amount);
    }

    function claim(uint256 id, address to) external {
        Ticket memory t = tickets[id];
        require(t.owner == msg.sender, "not owner");
        require(block.timestamp >= t.readyAt, "not ready");
        require(to != address(0), "zero address");
        delete tickets[id];
        queued -= t.amount;
        managed -= t.amount;
        (bool ok,) = to.call{value: t.amount}("");
        require(ok, "send failed");
    }

    function addRewards() external payable {
        require(msg.sender == rewardsRouter, "not router");
        dripAmount = undripped() + msg.value;
        dripEnd = block.timestamp + DRIP_PERIOD;
        managed += msg.value;
    }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _transfer(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        allowance[from][msg.sender] -= value;
        _transfer(from, to, value);
        return true;
    }

    function _transfer(address from, address to, uint256 value) internal {
        require(to != address(0), "zero address");
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }
}
