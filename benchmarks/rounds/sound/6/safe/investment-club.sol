// Intended: a council admits or refuses applicants; the admitted pay dues for one equal seat and vote on spending.
// Intended: refused or withdrawn applicants get their dues back, and a member who leaves forfeits 10% to those who stay.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract InvestmentClub {
    struct Motion { address to; uint256 amount; uint256 end; uint256 lastSeat; uint256 electorate; uint256 yes; bool done; }

    IERC20 public immutable token;
    address public immutable council;
    uint256 public immutable minDues;
    uint256 public treasury;
    uint256 public members;
    uint256 public lastSeat;
    mapping(address => uint256) public seatOf;
    mapping(address => uint256) public applied;
    mapping(address => uint256) public boundUntil;
    mapping(uint256 => mapping(address => bool)) public voted;
    Motion[] public motions;

    constructor(IERC20 token_, address council_, uint256 minDues_) {
        require(minDues_ > 0, "dues");
        token = token_;
        council = council_;
        minDues = minDues_;
    }

    function applyForSeat(uint256 dues) external {
        require(seatOf[msg.sender] == 0 && applied[msg.sender] == 0 && dues >= minDues, "not allowed");
        applied[msg.sender] = dues;
        token.safeTransferFrom(msg.sender, address(this), dues);
    }

    function dismiss(address who) external {
        require(msg.sender == who || msg.sender == council, "not allowed");
        uint256 dues = applied[who];
        applied[who] = 0;
        token.safeTransfer(who, dues);
    }

    function admit(address who) external {
        uint256 dues = applied[who];
        require(msg.sender == council && dues > 0, "not allowed");
        require(members == 0 || dues >= treasury / members, "below seat value");
        applied[who] = 0;
        treasury += dues;
        members += 1;
        seatOf[who] = ++lastSeat;
    }

    function propose(address to, uint256 amount) external {
        require(seatOf[msg.sender] != 0 && to != address(0), "not allowed");
        motions.push(Motion(to, amount, block.timestamp + 7 days, lastSeat, members, 0, false));
    }

    function support(uint256 id) external {
        Motion storage m = motions[id];
        uint256 seat = seatOf[msg.sender];
        require(seat != 0 && seat <= m.lastSeat && block.timestamp < m.end && !voted[id][msg.sender], "not allowed");
        voted[id][msg.sender] = true;
        m.yes += 1;
        if (m.end + 6 days > boundUntil[msg.sender]) boundUntil[msg.sender] = m.end + 6 days;
    }

    function execute(uint256 id) external {
        Motion storage m = motions[id];
        require(!m.done && block.timestamp >= m.end + 3 days && block.timestamp < m.end + 6 days, "window");
        require(m.yes * 2 > m.electorate && m.yes * 2 > members, "no majority");
        m.done = true;
        treasury -= m.amount;
        token.safeTransfer(m.to, m.amount);
    }

    function leave() external {
        require(seatOf[msg.sender] != 0 && block.timestamp >= boundUntil[msg.sender], "not allowed");
        uint256 amount = members == 1 ? treasury : treasury * 9 / (members * 10);
        seatOf[msg.sender] = 0;
        members -= 1;
        treasury -= amount;
        token.safeTransfer(msg.sender, amount);
    }
}
