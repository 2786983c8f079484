// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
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

contract RevenueShare is ERC20("Staked Helm", "sHELM"), ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant PERIOD = 7 days;
    uint256 private constant SCALE = 1e30;
    IERC20 public immutable stakeToken;
    IERC20 public immutable rewardToken;
    address public immutable distributor;

    uint256 public unstreamed;
    uint256 public periodEnd;
    uint256 public updatedAt;
    uint256 public index;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public accrued;

    constructor(IERC20 stakeToken_, IERC20 rewardToken_, address distributor_) {
        stakeToken = stakeToken_;
        rewardToken = rewardToken_;
        distributor = distributor_;
    }

    function notify(uint256 amount) external nonReentrant {
        require(msg.sender == distributor, "distributor");
        _advance();
        unstreamed += amount * SCALE;
        periodEnd = block.timestamp + PERIOD;
        rewardToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function stake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        stakeToken.safeTransferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount);
    }

    function unstake(uint256 amount) external nonReentrant {
        _checkpoint(msg.sender);
        _burn(msg.sender, amount);
        stakeToken.safeTransfer(msg.sender, amount);
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        rewardToken.safeTransfer(msg.sender, amount);
    }

    function _transfer(address from, address to, uint256 amount) internal override {
        _checkpoint(from);
        super._transfer(from, to, amount);
    }

    function _advance() internal {
        if (totalSupply > 0 && updatedAt < periodEnd) {
            uint256 upTo = block.timestamp < periodEnd ? block.timestamp : periodEnd;
            uint256 streamed = (unstreamed * (upTo - updatedAt)) / (periodEnd - updatedAt);
            unstreamed -= streamed;
            index += streamed / totalSupply;
        }
        updatedAt = block.timestamp;
    }

    function _checkpoint(address user) internal {
        _advance();
        accrued[user] += (balanceOf[user] * (index - indexOf[user])) / SCALE;
        indexOf[user] = index;
    }
}
