// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IValuer {
    /// @notice USD value with 18 decimals. Reverts on a stale price.
    function valueOf(IERC20 asset, uint256 amount) external view returns (uint256);
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

contract StableEngine {
    using SafeERC20 for IERC20;

    uint256 public constant BONUS_BPS = 500;

    IStable public immutable stable;
    IValuer public immutable valuer;
    address public immutable governor;
    uint256 public assetCount;
    mapping(IERC20 => uint256) public ltvBps;
    mapping(address => uint256) public debtOf;
    mapping(address => mapping(IERC20 => uint256)) public collateralOf;
    mapping(address => IERC20[]) internal held;
    mapping(address => mapping(IERC20 => uint256)) internal position;

    event Liquidated(address indexed account, IERC20 indexed asset, uint256 seized, uint256 repaid);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IStable stable_, IValuer valuer_) {
        stable = stable_;
        valuer = valuer_;
        governor = msg.sender;
    }

    function listAsset(IERC20 asset, uint256 ltv) external {
        require(msg.sender == governor, "not governor");
        require(ltvBps[asset] == 0 && ltv > 0 && ltv <= 8000, "bad listing");
        require(++assetCount <= 12, "too many assets");
        ltvBps[asset] = ltv;
    }

    function deposit(IERC20 asset, uint256 amount) external nonReentrant {
        require(ltvBps[asset] > 0 && amount > 0, "bad deposit");
        if (position[msg.sender][asset] == 0) {
            held[msg.sender].push(asset);
            position[msg.sender][asset] = held[msg.sender].length;
        }
        collateralOf[msg.sender][asset] += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(IERC20 asset, uint256 amount) external nonReentrant {
        _debit(msg.sender, asset, amount);
        require(debtOf[msg.sender] == 0 || debtOf[msg.sender] <= borrowLimit(msg.sender), "undercollateralised");
        asset.safeTransfer(msg.sender, amount);
    }

    function mint(uint256 amount) external nonReentrant {
        debtOf[msg.sender] += amount;
        require(debtOf[msg.sender] <= borrowLimit(msg.sender), "undercollateralised");
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        debtOf[msg.sender] -= amount;
        stable.burn(msg.sender, amount);
    }

    function liquidate(address account, IERC20 asset, uint256 seize, uint256 maxRepay) external nonReentrant {
        require(debtOf[account] > borrowLimit(account), "healthy");
        uint256 repaid = valuer.valueOf(asset, seize) * 10_000 / (10_000 + BONUS_BPS) + 1;
        require(repaid <= maxRepay, "slippage");
        debtOf[account] -= repaid;
        _debit(account, asset, seize);
        stable.burn(msg.sender, repaid);
        asset.safeTransfer(msg.sender, seize);
        emit Liquidated(account, asset, seize, repaid);
    }

    function borrowLimit(address account) public view returns (uint256 limit) {
        IERC20[] storage list = held[account];
        for (uint256 i; i < list.length; ++i) {
            limit += valuer.valueOf(list[i], collateralOf[account][list[i]]) * ltvBps[list[i]] / 10_000;
        }
    }

    function _debit(address account, IERC20 asset, uint256 amount) internal {
        require(amount > 0, "zero amount");
        collateralOf[account][asset] -= amount;
        if (collateralOf[account][asset] == 0) _removeAsset(account, asset);
    }

    function _removeAsset(address account, IERC20 asset) internal {
        IERC20[] storage list = held[account];
        uint256 at = position[account][asset];
        IERC20 last = list[list.length - 1];
        list[at - 1] = last;
        position[account][last] = at;
        list.pop();
        delete position[account][asset];
    }
}
