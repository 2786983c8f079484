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

contract TriPool is ERC20("TriPool LP", "TRI-LP"), ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 30;
    IERC20[3] public tokens;
    uint256[3] public reserves;
    address public immutable creator;

    event Swap(address indexed trader, uint256 i, uint256 j, uint256 amountIn, uint256 amountOut);

    constructor(IERC20[3] memory tokens_) {
        require(tokens_[0] != tokens_[1] && tokens_[1] != tokens_[2] && tokens_[0] != tokens_[2], "tokens");
        tokens = tokens_;
        creator = msg.sender;
    }

    function seed(uint256[3] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalSupply == 0, "seeded");
        for (uint256 k; k < 3; ++k) {
            require(amounts[k] >= 1e6, "too small");
            reserves[k] = amounts[k];
            tokens[k].safeTransferFrom(msg.sender, address(this), amounts[k]);
        }
        _mint(address(0xdead), 1e15);
        _mint(msg.sender, 100e18);
    }

    function join(uint256 shares, uint256[3] calldata maxIn) external nonReentrant {
        uint256 supply = totalSupply;
        require(supply > 0 && shares > 0, "empty");
        for (uint256 k; k < 3; ++k) {
            uint256 amount = (reserves[k] * shares + supply - 1) / supply;
            require(amount <= maxIn[k], "slippage");
            reserves[k] += amount;
            tokens[k].safeTransferFrom(msg.sender, address(this), amount);
        }
        _mint(msg.sender, shares);
    }

    function exit(uint256 shares, uint256[3] calldata minOut) external nonReentrant {
        uint256 supply = totalSupply;
        _burn(msg.sender, shares);
        for (uint256 k; k < 3; ++k) {
            uint256 amount = (reserves[k] * shares) / supply;
            require(amount >= minOut[k], "slippage");
            reserves[k] -= amount;
            tokens[k].safeTransfer(msg.sender, amount);
        }
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 amountOut)
    {
        require(block.timestamp <= deadline, "expired");
        require(i < 3 && j < 3, "index");
        uint256 reserveIn = reserves[i];
        uint256 reserveOut = reserves[j];
        uint256 net = amountIn * (10_000 - FEE_BPS);
        amountOut = (reserveOut * net) / (reserveIn * 10_000 + net);
        require(amountOut > 0 && amountOut >= minOut, "slippage");
        reserves[i] = reserveIn + amountIn;
        reserves[j] = reserveOut - amountOut;
        tokens[i].safeTransferFrom(msg.sender, address(this), amountIn);
        tokens[j].safeTransfer(msg.sender, amountOut);
        emit Swap(msg.sender, i, j, amountIn, amountOut);
    }
}
