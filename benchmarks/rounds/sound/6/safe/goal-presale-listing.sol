// Intended: if the goal is met, 90% of the raise is paired on a V2 exchange with the LP burned and 10% goes to the team.
// Intended: no token exists before the listing; if the goal is missed or nobody lists in time, everyone is refunded.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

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

contract GoalPresale is Token {
    string public constant name = "Harbor";
    string public constant symbol = "HRB";
    uint256 public constant SALE_SUPPLY = 1_000_000e18;
    IERC20 public immutable weth;
    IFactory public immutable factory;
    address public immutable team;
    uint256 public immutable goal;
    uint256 public immutable cap;
    uint256 public immutable end;
    uint256 public raised;
    bool public listed;
    mapping(address => uint256) public paid;

    constructor(IERC20 weth_, IFactory factory_, uint256 goal_, uint256 cap_, uint256 length) {
        require(goal_ >= 1e18 && cap_ >= goal_, "terms");
        weth = weth_;
        factory = factory_;
        goal = goal_;
        cap = cap_;
        end = block.timestamp + length;
        team = msg.sender;
    }

    function contribute(uint256 amount) external {
        require(block.timestamp < end && raised + amount <= cap, "closed");
        raised += amount;
        paid[msg.sender] += amount;
        require(weth.transferFrom(msg.sender, address(this), amount), "payment");
    }

    function list() external {
        require(!listed && raised >= goal && block.timestamp >= end && block.timestamp < end + 14 days, "not allowed");
        listed = true;
        address pair = factory.getPair(address(this), address(weth));
        if (pair == address(0)) pair = factory.createPair(address(this), address(weth));
        _update(address(0), pair, SALE_SUPPLY * 9 / 10);
        require(weth.transfer(pair, raised - raised / 10), "liquidity");
        IPair(pair).mint(address(0xdead));
        require(weth.transfer(team, raised / 10), "team");
    }

    function claim() external {
        require(listed, "not listed");
        uint256 amount = paid[msg.sender];
        paid[msg.sender] = 0;
        _update(address(0), msg.sender, SALE_SUPPLY * amount / raised);
    }

    function refund() external {
        require(!listed && block.timestamp >= (raised < goal ? end : end + 14 days), "not allowed");
        uint256 amount = paid[msg.sender];
        paid[msg.sender] = 0;
        require(weth.transfer(msg.sender, amount), "refund");
    }
}
