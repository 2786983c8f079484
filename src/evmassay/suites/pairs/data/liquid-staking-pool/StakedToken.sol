// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function forceApprove(IERC20 token, address spender, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.approve, (spender, 0)));
        _call(token, abi.encodeCall(IERC20.approve, (spender, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

abstract contract ERC20 {
    string public name;
    string public symbol;
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(string memory name_, string memory symbol_) {
        (name, symbol) = (name_, symbol_);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _transfer(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _transfer(from, to, amount);
        return true;
    }

    function _transfer(address from, address to, uint256 amount) internal virtual {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _burn(address from, uint256 amount) internal {
        balanceOf[from] -= amount;
        totalSupply -= amount;
        emit Transfer(from, address(0), amount);
    }
}

interface IStakingModule {
    function stake(uint256 amount) external;
    function unstake(uint256 amount) external;
    /// @notice Principal plus rewards, which accrue every second. Never decreases on its own.
    function stakedBalance(address account) external view returns (uint256);
}

contract StakedToken is ERC20("Staked Aster", "stASTR"), ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Ticket {
        address owner;
        uint64 readyAt;
        uint256 amount;
    }

    uint256 public constant COOLDOWN = 7 days;
    IERC20 public immutable token;
    IStakingModule public immutable module;

    uint256 public totalQueued;
    uint256 public nextTicket;
    mapping(uint256 => Ticket) public tickets;

    event UnstakeRequested(uint256 indexed id, address indexed owner, uint256 amount);

    constructor(IERC20 token_, IStakingModule module_) {
        token = token_;
        module = module_;
    }

    function totalPooled() public view returns (uint256) {
        return module.stakedBalance(address(this));
    }

    function toShares(uint256 amount) public view returns (uint256) {
        return (amount * (totalSupply + 1e6)) / (totalPooled() + 1);
    }

    function toTokens(uint256 shares) public view returns (uint256) {
        return (shares * (totalPooled() + 1)) / (totalSupply + 1e6);
    }

    function stake(uint256 amount, uint256 minShares) external nonReentrant returns (uint256 shares) {
        shares = toShares(amount);
        require(shares > 0 && shares >= minShares, "slippage");
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(address(module), amount);
        module.stake(amount);
        _mint(msg.sender, shares);
    }

    function requestUnstake(uint256 shares) external nonReentrant returns (uint256 id) {
        uint256 amount = toTokens(shares);
        require(amount > 0, "zero");
        _burn(msg.sender, shares);
        totalQueued += amount;
        id = nextTicket++;
        tickets[id] = Ticket(msg.sender, uint64(block.timestamp + COOLDOWN), amount);
        emit UnstakeRequested(id, msg.sender, amount);
    }

    function claim(uint256 id, address to) external nonReentrant {
        Ticket memory t = tickets[id];
        require(t.owner == msg.sender, "not owner");
        require(block.timestamp >= t.readyAt, "cooling down");
        delete tickets[id];
        totalQueued -= t.amount;
        module.unstake(t.amount);
        token.safeTransfer(to, t.amount);
    }
}
