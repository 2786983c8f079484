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

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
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

interface IStablecoin {
    function mint(address to, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
}

/// @title Collateralised debt positions minting an 18-decimal stablecoin
contract CdpEngine is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Vault {
        address owner;
        uint256 collateral;
        uint256 debt;
    }

    uint256 public constant BORROW_RATIO = 160;
    uint256 public constant LIQUIDATION_RATIO = 140;
    uint256 public constant LIQUIDATION_BONUS = 108;
    uint256 public constant MIN_DEBT = 500e18;

    IERC20 public immutable gem;
    IStablecoin public immutable stable;
    IAggregatorV3 public immutable feed;
    uint256 private immutable scale;

    uint256 public vaultCount;
    mapping(uint256 => Vault) public vaults;
    mapping(address => mapping(address => bool)) public isManager;

    event Liquidated(uint256 indexed id, uint256 repaid, uint256 seized);

    modifier auth(uint256 id) {
        require(msg.sender == vaults[id].owner || isManager[vaults[id].owner][msg.sender], "not authorised");
        _;
    }

    constructor(IERC20 gem_, IStablecoin stable_, IAggregatorV3 feed_) {
        gem = gem_;
        stable = stable_;
        feed = feed_;
        scale = 10 ** (uint256(gem_.decimals()) + feed_.decimals());
    }

    function open() external returns (uint256 id) {
        id = ++vaultCount;
        vaults[id].owner = msg.sender;
    }

    function setManager(address manager, bool allowed) external {
        isManager[msg.sender][manager] = allowed;
    }

    function deposit(uint256 id, uint256 amount) external nonReentrant {
        require(vaults[id].owner != address(0), "no vault");
        vaults[id].collateral += amount;
        gem.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 id, uint256 amount, address to) external nonReentrant auth(id) {
        vaults[id].collateral -= amount;
        _check(id);
        gem.safeTransfer(to, amount);
    }

    function borrow(uint256 id, uint256 amount, address to) external nonReentrant auth(id) {
        vaults[id].debt += amount;
        _check(id);
        stable.mint(to, amount);
    }

    function repay(uint256 id, uint256 amount) external nonReentrant {
        Vault storage v = vaults[id];
        if (amount > v.debt) amount = v.debt;
        v.debt -= amount;
        require(v.debt == 0 || v.debt >= MIN_DEBT, "dust");
        stable.burnFrom(msg.sender, amount);
    }

    function moveCollateral(uint256 src, uint256 dst, uint256 amount) external nonReentrant auth(src) {
        require(vaults[dst].owner != address(0), "no vault");
        vaults[src].collateral -= amount;
        vaults[dst].collateral += amount;
        _check(src);
    }

    function moveDebt(uint256 src, uint256 dst, uint256 amount) external nonReentrant auth(src) auth(dst) {
        require(vaults[dst].owner != address(0), "no vault");
        vaults[src].debt -= amount;
        vaults[dst].debt += amount;
        _check(src);
        _check(dst);
    }

    function liquidate(uint256 id, uint256 amount, uint256 minSeized) external nonReentrant {
        Vault storage v = vaults[id];
        uint256 price = _price();
        require(v.collateral * price * 100 / scale < v.debt * LIQUIDATION_RATIO, "safe");
        if (amount > v.debt) amount = v.debt;
        uint256 seized = amount * LIQUIDATION_BONUS * scale / (price * 100);
        if (seized > v.collateral) seized = v.collateral;
        require(seized >= minSeized, "slippage");
        v.debt -= amount;
        v.collateral -= seized;
        require(v.debt == 0 || v.debt >= MIN_DEBT || v.collateral == 0, "dust");
        stable.burnFrom(msg.sender, amount);
        gem.safeTransfer(msg.sender, seized);
        emit Liquidated(id, amount, seized);
    }

    function _check(uint256 id) private view {
        Vault storage v = vaults[id];
        if (v.debt == 0) return;
        require(v.debt >= MIN_DEBT, "dust");
        require(v.collateral * _price() * 100 / scale >= v.debt * BORROW_RATIO, "unsafe");
    }

    function _price() private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer) * 1e18;
    }
}
