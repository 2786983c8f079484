// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IPairFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

/// @title Fair-launch token sold on a curve, then moved to a constant-product pair
contract CurveToken is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint8 public constant decimals = 18;
    uint256 public constant VIRTUAL_TOKENS = 1_000_000_000e18;

    IERC20 public immutable quote;
    IPairFactory public immutable factory;
    uint256 public immutable virtualQuote;
    uint256 public immutable target;

    string public name;
    string public symbol;
    bool public graduated;
    uint256 public raised;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);
    event Graduated(address pair, uint256 quoteAmount, uint256 tokenAmount);

    constructor(string memory name_, string memory symbol_, IERC20 quote_, IPairFactory factory_, uint256 target_) {
        require(target_ >= 1e6, "target too low");
        name = name_;
        symbol = symbol_;
        quote = quote_;
        factory = factory_;
        target = target_;
        virtualQuote = target_ / 3;
    }

    function buy(uint256 amountIn, uint256 minOut) external nonReentrant returns (uint256 out) {
        require(!graduated && raised < target, "curve closed");
        if (amountIn > target - raised) amountIn = target - raised;
        out = (VIRTUAL_TOKENS - totalSupply) * amountIn / (virtualQuote + raised + amountIn);
        require(out > 0 && out >= minOut, "slippage");
        raised += amountIn;
        _mint(msg.sender, out);
        quote.safeTransferFrom(msg.sender, address(this), amountIn);
    }

    function sell(uint256 amountIn, uint256 minOut) external nonReentrant returns (uint256 out) {
        require(!graduated && raised < target, "curve closed");
        out = (virtualQuote + raised) * amountIn / (VIRTUAL_TOKENS - totalSupply + amountIn);
        require(out >= minOut, "slippage");
        balanceOf[msg.sender] -= amountIn;
        totalSupply -= amountIn;
        raised -= out;
        emit Transfer(msg.sender, address(0), amountIn);
        quote.safeTransfer(msg.sender, out);
    }

    function graduate() external nonReentrant {
        require(!graduated && raised == target, "not ready");
        graduated = true;
        address pair = factory.getPair(address(this), address(quote));
        if (pair == address(0)) pair = factory.createPair(address(this), address(quote));
        uint256 tokens = (VIRTUAL_TOKENS - totalSupply) * raised / (virtualQuote + raised);
        _mint(pair, tokens);
        quote.safeTransfer(pair, raised);
        IPair(pair).mint(address(0xdead));
        emit Graduated(pair, raised, tokens);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(graduated, "not launched");
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(graduated, "not launched");
        if (allowance[from][msg.sender] != type(uint256).max) allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) private {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }
}
